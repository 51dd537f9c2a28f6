#!/bin/sh
# Installs from a clone of HEAD and from the tarball of `make dist`, deletes each checkout, and
# builds a game with what is left.
set -eu
unset MAKEFLAGS MFLAGS BUILD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone -q . "$work/clone"
make -s -C "$work/clone" dist
mkdir "$work/tarball"
tar -xzf "$work"/clone/build/ledge-*.tar.gz -C "$work/tarball" --strip-components 1

for source in clone tarball; do
    root="$work/root of $source"
    make -s -C "$work/$source" install CFLAGS=-O0 DESTDIR="$root" PREFIX=/opt >/dev/null
    rm -rf "${work:?}/$source"
    test -s "$root/opt/share/man/man1/ledge-build.1"
    test -s "$root/opt/share/ledge/schemas/project.schema.json"
    (
        cd "$work"
        "$root/opt/bin/ledge" init "game-$source" >/dev/null
        cd "game-$source"
        "$root/opt/bin/ledge" build --target nes,dos,sdl >/dev/null
        for target in nes dos sdl; do
            "$root/opt/bin/ledge" check "out/$target" --source
        done
    )
done

make -s uninstall DESTDIR="$root" PREFIX=/opt
test -z "$(find "$root" -type f)"
echo "make install works from a clone and from the tarball"
