// Finds the first set bit after a given one, going round: the choice of a round-robin arbiter.
module weft_next_set #(
  parameter int unsigned Width = 8,
  localparam int unsigned IndexBits = $clog2(Width)
) (
  input  logic [Width-1:0]     bits_i,
  input  logic [IndexBits-1:0] after_i,
  output logic [IndexBits-1:0] index_o
);
  logic [Width-1:0] later;
  assign later = bits_i & ({{Width - 1{1'b1}}, 1'b0} << after_i);

  weft_first_set #(.Width(Width)) first (.bits_i(later != '0 ? later : bits_i), .index_o);
endmodule
