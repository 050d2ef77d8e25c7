// Shares one router output between inputs, a whole packet at a time, in rotation.
//
// An input holds its request from its header to its last flit. So the arbiter needs no lock: the
// winner keeps the highest priority until its last flit is sent, and then has the lowest.
module weft_arbiter #(
  parameter int unsigned Inputs = 5
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [Inputs-1:0] request_i,
  output logic [Inputs-1:0] grant_o,    // At most one bit; follows request_i within the cycle.
  input  logic              sent_i,     // A flit of the granted input leaves in this cycle,
  input  logic              last_i      // and it ends its packet.
);
  typedef logic [Inputs-1:0] inputs_t;

  // Every position above the lowest set bit. Shifts, since an adder would be a slow carry chain.
  function automatic inputs_t above_lowest(inputs_t bits);
    above_lowest = bits << 1;
    for (int unsigned span = 1; span < Inputs; span *= 2) above_lowest |= above_lowest << span;
  endfunction

  inputs_t favoured_q;  // The input with the highest priority, and all above it.
  inputs_t candidates, above_winner;

  assign candidates = (request_i & favoured_q) != '0 ? request_i & favoured_q : request_i;
  assign above_winner = above_lowest(candidates);
  assign grant_o = candidates & ~above_winner;

  always_ff @(posedge clk_i) begin
    if (sent_i) favoured_q <= last_i ? above_winner : above_winner | grant_o;
    if (!rst_ni) favoured_q <= '0;
  end
endmodule
