// The free channel ends, in a queue. After reset they come in order; then, as they were given back.
module weft_end_pool
  import weft_core_pkg::*;
#(
  parameter int unsigned Ends = 32,
  localparam int unsigned IndexBits = $clog2(Ends)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  output logic                 available_o,
  output index_t               offer_o,
  input  logic                 take_i,       // Only while one is available.
  input  logic                 give_back_i,  // Once for each that was taken.
  input  logic [IndexBits-1:0] given_i
);
  logic [IndexBits:0] taken_q, given_q, taken_d;
  logic [IndexBits-1:0] queued[1];
  logic first_lap_q;

  assign taken_d = taken_q + $bits(taken_q)'(take_i);
  assign available_o = taken_q != given_q;
  assign offer_o = first_lap_q ? index_t'(taken_q[IndexBits-1:0]) : index_t'(queued[0]);

  weft_state_ram #(.Width(IndexBits), .Depth(Ends)) ram (
    .clk_i,
    .write_i(give_back_i),
    .write_address_i(given_q[IndexBits-1:0]),
    .write_data_i(given_i),
    .next_address_i('{taken_d[IndexBits-1:0]}),
    .read_data_o(queued)
  );

  always_ff @(posedge clk_i) begin
    taken_q <= taken_d;
    if (give_back_i) given_q <= given_q + 1'b1;
    if (taken_d[IndexBits]) first_lap_q <= 1'b0;
    if (!rst_ni) begin
      taken_q <= '0;
      given_q <= $bits(given_q)'(Ends);
      first_lap_q <= 1'b1;
    end
  end
endmodule
