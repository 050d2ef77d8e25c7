// Turns each launch into flits: a header, then staged tokens or the claimant's handle.
module weft_egress
  import weft_tile_pkg::*;
  import weft_packet_pkg::*;
  import weft_core_pkg::*;
  import weft_end_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] label_i,
  // Follows ready_i within the cycle, so packets leave back to back.
  output logic        can_send_o,
  input  logic        launch_i,
  input  launch_t     packet_i,
  output logic        valid_o,
  output logic        local_o,  // The packet is for this tile.
  output flit_t       flit_o,
  input  logic        ready_i,
  // The stage answers a cycle later, and holds its answer.
  output logic        read_token_o,
  output logic        read_successor_o,
  output launch_t     packet_o,
  input  token_t      token_i,
  output logic        advance_o,
  input  logic        advance_taken_i,
  output logic        idle_o
);
  typedef enum logic [2:0] {Idle, Advance, Header = 3'd4, Tokens, Handle} phase_e;

  phase_e phase_q;
  logic taken, last;
  header_t header;

  assign idle_o = phase_q == Idle;
  assign advance_o = phase_q == Advance;
  assign valid_o = phase_q inside {Header, Tokens, Handle};
  assign taken = valid_o && ready_i;
  assign last = packet_o.tokens == '0 && !(phase_q == Header && packet_o.kind == PacketClaim);
  assign can_send_o = idle_o || (taken && last && !packet_o.advances);
  assign read_token_o = taken && packet_o.tokens != '0;
  assign read_successor_o = taken && packet_o.advances;
  assign header = '{packet_o.to.label, 1'b0, packet_o.kind, packet_o.credit, 6'(packet_o.to.index)};

  always_comb begin
    case (phase_q)
      Tokens: flit_o = {last, token_i};
      Handle: flit_o = {last, 1'b0, label_i, 5'b0, ResourceEnd, 8'(packet_o.from)};
      default: flit_o = {last, 1'b0, header};
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (advance_taken_i) phase_q <= Idle;
    if (taken) begin
      phase_q <= read_token_o ? Tokens : !last ? Handle : packet_o.advances ? Advance : Idle;
    end
    if (read_token_o) begin
      packet_o.tokens <= packet_o.tokens - 1'b1;
      packet_o.first <= packet_o.first + 1'b1;
    end
    if (launch_i) begin
      phase_q <= Header;
      packet_o <= packet_i;
      local_o <= packet_i.to.label == label_i;
    end
    if (!rst_ni) phase_q <= Idle;
  end
endmodule
