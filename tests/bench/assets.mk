READ_PNG = $(BUILD)/tests/bench/read_png

bench: $(READ_PNG)

$(READ_PNG): %: %.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $$($(PKG_CONFIG) --libs libpng)
