/* How the engine is compiled. The Makefile puts this before every source. */
#ifndef DOS_CONFIG_H
#define DOS_CONFIG_H

#include "runtime/ledge_dos.h"

#define LEDGE_STATIC
#define LEDGE_MOST_OBJECTS LEDGE_DOS_MOST_OBJECTS
#define LEDGE_MOST_TAKEABLE LEDGE_DOS_MOST_TAKEABLE

#endif
