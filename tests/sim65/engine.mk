# The engine's suites, and the engine itself built for sim65.

ENGINE_TESTS = $(BUILD)/tests/lib/runtime
ENGINE_WORLD = $(ENGINE_TESTS)/world.o $(ENGINE_TESTS)/wilds.o
ENGINE_SUITES = $(filter-out %/test_pack,$(filter $(ENGINE_TESTS)/%,$(SUITES)))

# These objects follow the library on the command line, so it is named again.
$(ENGINE_SUITES): $(ENGINE_WORLD)
$(ENGINE_SUITES): LIBS += $(LIBRARY)

-include $(ENGINE_WORLD:.o=.d)
