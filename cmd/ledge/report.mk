# The files that `ledge report --format html` makes its page of. Included by the Makefile.

EMBEDDED += $(sort $(wildcard lib/report/*.html lib/report/*.css lib/report/*.js))
