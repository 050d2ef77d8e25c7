// Flags, any of which take one value together. Written a bit at a time, so that each uses its
// flip-flop's enable and no logic.
module weft_flags #(
  parameter int unsigned Count = 8
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Count-1:0] write_i,
  input  logic             value_i,
  output logic [Count-1:0] flags_o
);
  always_ff @(posedge clk_i) begin
`ifdef SYNTHESIS
    for (int flag = 0; flag < Count; flag++) begin
      if (write_i[flag]) flags_o[flag] <= value_i;
    end
`else
    flags_o <= (flags_o & ~write_i) | (write_i & {Count{value_i}});  // The same, without branches.
`endif
    if (!rst_ni) flags_o <= '0;
  end
endmodule
