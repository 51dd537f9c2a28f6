# The solver's suites draw their levels with the engine's helpers.

SOLVE_HELPERS = $(addprefix $(BUILD)/tests/lib/runtime/,world.o wilds.o wild_game.o)
SOLVE_SUITES = $(filter $(BUILD)/tests/lib/solve/%,$(SUITES))

$(SOLVE_SUITES): $(SOLVE_HELPERS)
$(SOLVE_SUITES): LIBS += $(LIBRARY)
