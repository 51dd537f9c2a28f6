# Bash completion for ledge and ledge-play. Commands, options and their words all come from the program.

# The words of a help text that starts "a, b or c" or "a, b and c".
_ledge_choices() {
    local list='^(([a-z0-9]+, )*[a-z0-9]+) (or|and) ([a-z0-9]+)($|[,;])'
    if [[ $1 =~ $list ]]; then
        printf '%s\n' ${BASH_REMATCH[1]//,/} "${BASH_REMATCH[4]}"
    fi
}

# What a sed script prints of the manifest of the first build on the command line.
_ledge_from_build() {
    local word
    for word in "${COMP_WORDS[@]:1}"; do
        if [[ -f $word/manifest.json ]]; then
            sed -n "$1" "$word/manifest.json"
            return
        fi
    done
}

# The words that an option takes, given its name and its help text.
_ledge_values() {
    case $1 in
    --level) _ledge_from_build '/^  "levels": \[$/,/\]/s/^    "\([^"\\]*\)",\{0,1\}$/\1/p' ;;
    --asset) _ledge_from_build 's/^ *{\{0,1\}"asset": "\([^"\\]*\)".*/\1/p' | sort -u ;;
    # A SARIF log lists every rule. One that is an error cannot be changed.
    --rule)
        "${COMP_WORDS[0]}" lint --format sarif /dev/null 2>/dev/null |
            sed -n '/"level": "error"/d; s/^ *{"id": "\([a-z0-9-]*\)".*/\1=/p'
        ;;
    *) _ledge_choices "$2" ;;
    esac
}

# Offers the lines of the input that fit. They are never expanded, since a map may have any name.
_ledge_offer() {
    local before=${1%"${1##*,}"} word
    while IFS= read -r word; do
        if [[ $before$word == "$1"* ]]; then
            printf -v word %q "$word"
            COMPREPLY+=("$before$word")
        fi
    done
}

_ledge() {
    local typed=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} help line
    local program=("${COMP_WORDS[0]}")
    COMPREPLY=()
    if [[ ${program[0]} != *-play ]]; then
        if [[ $COMP_CWORD == 1 && $typed == -* ]]; then
            _ledge_offer "$typed" < <(printf '%s\n' --help --version)
            return
        elif ((COMP_CWORD == 1)) || [[ $previous == help && $COMP_CWORD == 2 ]]; then
            _ledge_offer "$typed" < <("${program[@]}" --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p')
            return
        fi
        program+=("${COMP_WORDS[1]}")
    fi
    # Bash parts --option=value into three words.
    if [[ $typed == = ]]; then
        typed=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD+1}" =~ \ --rule(\ =)?\ [a-z0-9-]+\ =(\ [a-z]*)?$ ]]; then
        _ledge_offer "$typed" < <(printf '%s\n' off note warning error)
        return
    fi
    help=$("${program[@]}" --help 2>/dev/null)
    local option='^  ((-[a-zA-Z]), |    )(--[a-z-]+) [A-Z][A-Z=]* +(.*)'
    while IFS= read -r line; do
        if [[ $line =~ $option && ($previous == "${BASH_REMATCH[2]:--}" ||
            $previous == "${BASH_REMATCH[3]}") ]]; then
            _ledge_offer "$typed" < <(_ledge_values "${BASH_REMATCH[3]}" "${BASH_REMATCH[4]}")
            if [[ ${COMPREPLY[0]-} == *= ]]; then
                compopt -o nospace 2>/dev/null
            fi
            return
        fi
    done <<<"$help"
    if [[ $typed == -* ]]; then
        _ledge_offer "$typed" < <(echo --help; sed -n 's/^  ....\(--[a-z-]*\).*/\1/p' <<<"$help")
    fi
}

complete -o default -F _ledge ledge ledge-play
