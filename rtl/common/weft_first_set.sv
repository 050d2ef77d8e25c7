// Finds the lowest set bit, by halving. With no bit set, the index is zero.
module weft_first_set #(
  parameter int unsigned Width = 8,
  localparam int unsigned IndexBits = Width > 1 ? $clog2(Width) : 1
) (
  input  logic [Width-1:0]     bits_i,
  output logic [IndexBits-1:0] index_o
);
  logic [Width-1:0] rest;

  always_comb begin
    rest = bits_i;
    index_o = '0;
    if (bits_i != '0) begin
      for (int level = IndexBits - 1; level >= 0; level--) begin
        index_o[level] = (rest & ~({Width{1'b1}} << (1 << level))) == '0;
        if (index_o[level]) rest = rest >> (1 << level);
      end
    end
  end
endmodule
