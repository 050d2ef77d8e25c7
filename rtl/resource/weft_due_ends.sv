// Flags the channel ends that may have something to send, and offers them in rotation. It looks at
// four ends at a time, which is smaller and faster than looking at all, and takes a cycle to move
// on.
module weft_due_ends #(
  parameter int unsigned Ends = 32,
  localparam int unsigned IndexBits = $clog2(Ends)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,  // Makes every end due.
  input  logic                 mark_i,
  input  logic [IndexBits-1:0] mark_index_i,
  // The engine's job makes its end due, unless it finds nothing to do.
  input  logic                 visit_i,
  input  logic [IndexBits-1:0] visit_index_i,
  input  logic                 finished_i,
  input  logic                 served_i,  // That end has had its turn.
  output logic                 any_o,
  output logic                 found_o,
  output logic [IndexBits-1:0] index_o
);
  localparam int unsigned Groups = Ends / 4;

  logic [Groups-1:0][3:0] due_q;
  logic [IndexBits-3:0] group_q, next_group;
  logic [3:0] unserved_q, candidates;
  logic [1:0] place;
  logic [Groups-1:0] due_groups;

  assign any_o = due_q != '0;
  assign candidates = due_q[group_q] & unserved_q;
  assign found_o = candidates != '0;
  assign index_o = {group_q, place};
  weft_first_set #(.Width(4)) first (.bits_i(candidates), .index_o(place));

  for (genvar group = 0; group < Groups; group++) begin : g_group
    assign due_groups[group] = due_q[group] != '0;
  end
  weft_next_set #(.Width(Groups)) next (
    .bits_i(due_groups),
    .after_i(group_q),
    .index_o(next_group)
  );

  logic [Ends-1:0] visited;
  assign visited = Ends'(visit_i) << visit_index_i;

  always_ff @(posedge clk_i) begin
    due_q <= (finished_i ? due_q & ~visited : due_q | visited) | Ends'(mark_i) << mark_index_i;
    if (any_o && !found_o) begin
      group_q <= next_group;
      unserved_q <= '1;
    end else if (served_i && visit_index_i[IndexBits-1:2] == group_q) begin
      unserved_q[visit_index_i[1:0]] <= 1'b0;
    end
    if (!rst_ni) begin
      due_q <= '1;
      group_q <= '0;
      unserved_q <= '1;
    end
  end
endmodule
