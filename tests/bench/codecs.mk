MEASURE_CODECS = $(BUILD)/tests/bench/measure_codecs

bench: $(MEASURE_CODECS)

$(MEASURE_CODECS): %: %.o $(BUILD)/tests/sim65/rig.o $(LIBRARY) | $(BUILD)/sim65/rle.sim \
		$(BUILD)/sim65/lz2d.sim
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(MEASURE_CODECS).d
