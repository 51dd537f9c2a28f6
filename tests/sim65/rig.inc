; What the host and the driver tell each other, beside the decoder's own arguments. As in rig.c.
rig_idle = $F0                  ; not 0 to leave the decoder out, and so time the driver alone
rig_codec = $F1
rig_stream_size = $F2
rig_height = $F4
rig_result = $F6
rig_code_size = $F7
rig_bss_size = $F9
rig_zero_page_size = $FB
