// Each thread's set of enabled sources, and the choice of the one that it takes.
//
// Sources are sampled when a slot issues, so that the entry point can be read like a register.
// One that becomes ready after that nudges its thread, which then does not stay blocked.
module weft_events
  import weft_tile_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Stages = 4,
  parameter int unsigned Ends = 32,
  parameter int unsigned Timers = 10
) (
  input  logic              clk_i,
  input  logic [Ends-1:0]   ready_ends_i,
  input  logic [Timers-1:0] ready_timers_i,
  input  logic [7:0]        nudge_i,
  output logic [7:0]        nudged_o,
  // Issue and decode.
  input  logic [2:0]        next_thread_i,
  input  logic              issue_i,
  input  logic [2:0]        issue_thread_i,
  input  logic              interruptible_i,
  output logic              interrupt_o,
  output source_t           source_o,
  // Access.
  input  slot_t             slot_i,
  input  logic              starts_anew_i,
  input  logic              named_i,  // The instruction has named this source, and it is allocated.
  input  source_t           named_source_i,
  input  logic              guard_i,
  output logic              found_o,
  output source_t           found_source_o
);
  localparam bit Deep = Stages == 8;
  localparam int unsigned DecodeToAccess = Stages / 2;

  typedef struct packed {
    logic [Ends-1:0] ends;
    logic [Timers-1:0] timers;
  } sources_t;

  typedef struct packed {
    logic found;
    source_t source;
    sources_t enabled;
  } sample_t;

  sources_t interrupts_q;  // Which sources interrupt, for whichever thread has them enabled.
  sources_t enabled, enabled_d, ready, candidates, named;
  logic [$bits(sources_t)-1:0] stored[1];
  logic write;

  weft_block_ram #(.Width($bits(sources_t)), .Depth(8)) ram (
    .clk_i,
    .write_i(write),
    .write_address_i(slot_i.thread[2:0]),
    .write_data_i(enabled_d),
    .read_i(1'b1),
    .read_address_i('{next_thread_i}),
    .read_data_o(stored)
  );
  weft_slice #($bits(sources_t), Deep) enabled_slice (.clk_i, .d_i(stored[0]), .q_o(enabled));
  weft_slice #($bits(sources_t), Deep) ready_slice (
    .clk_i,
    .d_i(stored[0] & {ready_ends_i, ready_timers_i}),
    .q_o(ready)
  );

  logic [$clog2(Ends)-1:0] first_end;
  logic [$clog2(Timers)-1:0] first_timer;
  assign interrupt_o = interruptible_i && (ready & interrupts_q) != '0;
  assign candidates = ready & (interrupt_o ? interrupts_q : ~interrupts_q);
  weft_first_set #(.Width(Ends)) pick_end (.bits_i(candidates.ends), .index_o(first_end));
  weft_first_set #(.Width(Timers)) pick_timer (.bits_i(candidates.timers), .index_o(first_timer));
  assign source_o = candidates.timers != '0 ? source_t'(first_timer) : {1'b1, index_t'(first_end)};

  sample_t samples_q[DecodeToAccess];
  sample_t sample;
  assign sample = samples_q[DecodeToAccess-1];
  assign found_o = sample.found;
  assign found_source_o = sample.source;

  logic enables, changes;
  assign enables = slot_i.op inside {OpEventEnable, OpEventInterrupt};
  assign changes = named_i && (enables || slot_i.op == OpFree);

  always_comb begin
    {named, write} = '0;
    if (needed(slot_i.xweft || slot_i.starts)) begin
      named.ends = Ends'(changes && named_source_i[5]) << named_source_i[$clog2(Ends)-1:0];
      named.timers = Timers'(changes && !named_source_i[5]) << named_source_i[$clog2(Timers)-1:0];
      write = slot_i.valid && !is_monitor(slot_i.thread) &&
          (changes || starts_anew_i || (slot_i.xweft && slot_i.op == OpEventClear));
    end
  end

  // What is written follows from the instruction alone: a start keeps nothing, and a clear keeps
  // the interrupts.
  sources_t kept;
  assign kept = slot_i.starts ? '0 : slot_i.op == OpEventClear ? interrupts_q : ~named;
  assign enabled_d = (sample.enabled & kept) | (enables && guard_i ? named : '0);

  weft_flags #(.Count($bits(sources_t))) modes (
    .clk_i,
    .rst_ni(1'b1),
    .write_i(named),
    .value_i(slot_i.op == OpEventInterrupt),
    .flags_o(interrupts_q)
  );

  always_ff @(posedge clk_i) begin
    samples_q[0] <= '{candidates != '0, source_o, enabled};
    for (int stage = 1; stage < DecodeToAccess; stage++) samples_q[stage] <= samples_q[stage-1];
    nudged_o <= (nudged_o & ~thread_bit(issue_i, issue_thread_i)) | nudge_i;
  end
endmodule
