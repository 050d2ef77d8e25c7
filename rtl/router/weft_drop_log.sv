// Counts the packets that a router drops, and remembers the label of the latest.
module weft_drop_log #(
  parameter int unsigned Ports = 5
) (
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic [Ports-1:0]             missed_i,
  input  weft_router_pkg::label_t      missed_label_i[Ports],
  output weft_router_pkg::drop_count_t count_o,  // Saturates.
  output weft_router_pkg::label_t      label_o   // Meaningful once count_o is not zero.
);
  localparam int unsigned CountBits = $bits(count_o);

  always_ff @(posedge clk_i) begin
    if (missed_i != '0) begin
      automatic logic [$clog2(Ports+1)-1:0] misses = '0;
      automatic logic [CountBits:0] sum;
      for (int unsigned i = 0; i < Ports; i++) begin
        misses += $bits(misses)'(missed_i[i]);
        if (missed_i[i]) label_o <= missed_label_i[i];
      end
      sum = {1'b0, count_o} + $bits(sum)'(misses);
      count_o <= sum[CountBits] ? '1 : sum[CountBits-1:0];
    end
    if (!rst_ni) count_o <= '0;
  end
endmodule
