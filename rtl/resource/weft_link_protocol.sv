// The rules of a link: given one end's state and one job, the new state and the packet to send.
module weft_link_protocol
  import weft_tile_pkg::*;
  import weft_packet_pkg::*;
  import weft_end_pkg::*;
(
  input  job_e    job_i,
  input  packet_e arrival_i,
  input  count_t  credit_i,
  input  count_t  arrived_i,  // Counts only for an arrival.
  input  counts_t counts_i,
  input  logic    has_claim_i,
  input  logic    claim_rejoins_i,
  input  link_t   link_i,
  output link_t   link_o,  // If there is a packet, this counts only once it is launched.
  output logic    wants_to_send_o,
  output packet_e kind_o,
  output count_t  credit_o,
  output logic [$clog2(PacketTokens):0] tokens_o
);
  count_t unsent, grantable;
  logic listening, holds_claims;

  assign unsent = counts_i.staged - link_i.sent;
  assign grantable = (counts_i.taken & ~count_t'(CreditBatch - 1)) + count_t'(EndBufferTokens);
  assign listening = link_i.state inside {LinkListening, LinkRejoining};
  // A claim from a moved end can overtake the packet that says it moved, so none is refused then.
  assign holds_claims = (link_i.server && !listening) || link_i.state == LinkClosing ||
      is_answering(link_i.state);

  function automatic void send(packet_e kind);
    wants_to_send_o = 1'b1;
    kind_o = kind;
  endfunction

  function automatic void give_credit();
    credit_o = grantable - link_i.granted;
    link_o.granted = grantable;
  endfunction

  function automatic void answer_claim();
    if (link_i.state == LinkListening || (link_i.state == LinkRejoining && claim_rejoins_i)) begin
      send(PacketGrant);
      give_credit();
      {link_o.state, link_o.claimed, link_o.allowed} = {LinkLinked, 1'b0, link_i.sent};
    end else begin
      send(PacketRefuse);
    end
  endfunction

  function automatic void serve();
    logic linked = link_i.state == LinkLinked;
    if (link_i.state == LinkListening && link_i.leave != LeaveNone) begin
      link_o.state = LinkClosed;
    end else if (has_claim_i && !holds_claims) begin
      answer_claim();
    end else if (link_i.state == LinkClaiming) begin
      send(PacketClaim);
      {link_o.state, link_o.claimed, link_o.allowed} = {LinkQueued, 1'b1, link_i.sent};
    end else if (unsent != '0 && (linked || is_answering(link_i.state))) begin
      send(PacketData);
      tokens_o =
          $bits(tokens_o)'(unsent >= count_t'(PacketTokens) ? count_t'(PacketTokens) : unsent);
      link_o.sent = link_i.sent + count_t'(tokens_o);
      if (linked) give_credit();
    end else if (is_answering(link_i.state)) begin
      // A server answers a move with an abort, which tells the client that nobody waits for it.
      send(link_i.state == LinkPeerAborting ? PacketAbort : PacketClosed);
      link_o.state = link_i.state == LinkPeerMoving ? LinkRejoining
                   : link_i.state == LinkPeerEnding ? LinkEnded : LinkAborted;
    end else if (linked && link_i.leave != LeaveNone) begin
      send(link_i.leave == LeaveEnd ? PacketEnd :
           link_i.leave == LeaveMove ? PacketMove : PacketAbort);
      link_o.state = LinkClosing;
    end else if (linked && grantable != link_i.granted) begin
      send(PacketCredit);
      give_credit();
    end else if (is_closed(link_i.state) && !link_i.owned) begin
      link_o.held = 1'b0;
    end
  endfunction

  function automatic void peer_closes();
    logic crossed = link_i.state == LinkClosing;
    link_o.granted = arrived_i;  // Unused credit lapses.
    case (arrival_i)
      PacketEnd: link_o.state = crossed ? LinkEnded : LinkPeerEnding;
      PacketAbort: link_o.state = crossed ? LinkAborted : LinkPeerAborting;
      PacketMove: begin
        if (!crossed) link_o.state = link_i.server ? LinkPeerAborting : LinkPeerMoving;
        else if (link_i.leave == LeaveMove && !link_i.claimed) link_o.state = LinkRejoining;
        else link_o.state = LinkClosed;
      end
      default: link_o.state = LinkClosed;
    endcase
  endfunction

  function automatic void receive();
    case (arrival_i)
      PacketData, PacketCredit, PacketGrant: link_o.allowed = link_i.allowed + credit_i;
      PacketRefuse: link_o.state = LinkRefused;
      PacketEnd, PacketAbort, PacketMove, PacketClosed: peer_closes();
      default: ;
    endcase
    if (arrival_i == PacketGrant) link_o.state = LinkLinked;
  endfunction

  always_comb begin
    link_o = link_i;
    {wants_to_send_o, kind_o, credit_o, tokens_o} = '0;
    case (job_i)
      JobService: serve();
      JobArrival: receive();
      JobAllocate, JobListen, JobServe: begin
        link_o = '0;
        {link_o.held, link_o.owned} = 2'b11;
        link_o.server = job_i == JobServe;
        if (job_i != JobAllocate) link_o.state = LinkListening;
      end
      JobConnect: {link_o.state, link_o.server} = {LinkClaiming, 1'b0};
      JobClose, JobMove, JobFree: begin
        if (link_i.leave == LeaveNone) begin
          link_o.leave = job_i == JobClose ? LeaveEnd : job_i == JobMove ? LeaveMove : LeaveAbort;
        end
        if (job_i == JobFree) {link_o.owned, link_o.server} = '0;
      end
      default: ;
    endcase
    if (is_closed(link_o.state)) link_o.leave = LeaveNone;
  end
endmodule
