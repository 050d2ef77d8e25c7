// Everything that Xweft instructions act on. Checks each handle, passes the instruction to its
// resource, and gathers the reasons for threads to wake.
module weft_resources
  import weft_tile_pkg::*;
  import weft_packet_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned Stages = 4,
  parameter int unsigned Threads = 8,
  parameter int unsigned Ends = 32,
  parameter int unsigned Timers = 10,
  parameter int unsigned Semaphores = 4,
  parameter int unsigned MaxTiles = 64,
  parameter int unsigned LinkDepth = 16
) (
  input  logic                      clk_i,
  input  logic                      rst_ni,
  input  logic [15:0]               label_i,
  input  logic [15:0]               tiles_i,
  input  logic [31:0]               time_i,
  input  logic [$clog2(Timers)-1:0] next_time_i,
  output logic                      idle_o,
  output logic                      alarm_o,
  output logic [31:0]               alarm_time_o,
  // The core; weft_core gives the timing.
  output logic [AllThreads-1:0]     wake_o,
  output logic [AllThreads-1:0]     starting_o,
  output logic [AllThreads-1:0]     parked_o,
  output logic [AllThreads-1:0]     halt_o,
  input  logic [2:0]                next_thread_i,
  input  logic                      issue_i,
  input  thread_t                   issue_thread_i,
  input  logic                      interruptible_i,
  output logic                      interrupt_o,
  output source_t                   source_o,
  input  index_t                    next_index_i,
  input  slot_t                     slot_i,
  input  handle_t                   handle_i,
  input  logic [31:0]               data_i,
  output reply_t                    reply_o,
  output logic [31:0]               value_o,
  output logic                      reads_token_o,
  output logic [32:0]               token_o,
  // The router.
  input  logic                      in_valid_i,
  input  flit_t                     in_flit_i,
  output logic                      in_credit_o,
  output logic                      out_valid_o,
  output flit_t                     out_flit_o,
  input  logic                      out_credit_i
);
  localparam int unsigned EndBits = $clog2(Ends), TimerBits = $clog2(Timers);
  localparam int unsigned SemaphoreBits = Semaphores > 1 ? $clog2(Semaphores) : 1;

  // One bit for each kind of resource.
  typedef struct packed {
    logic counter;  // A semaphore; that word is a built-in class.
    logic thread;
    logic timer;
    logic channel_end;
  } kinds_t;

  function automatic kinds_t kinds_taken_by(op_e op);
    case (op)
      OpFree: return '1;
      OpThreadPut, OpThreadStart, OpThreadJoin: return '{thread: 1'b1, default: 1'b0};
      OpTimerSet, OpTimerWait, OpTimerClear: return '{timer: 1'b1, default: 1'b0};
      OpSemaphoreSignal, OpSemaphoreWait: return '{counter: 1'b1, default: 1'b0};
      OpEventVector, OpEventEnable, OpEventInterrupt: begin
        return '{timer: 1'b1, channel_end: 1'b1, default: 1'b0};
      end
      // The instructions on channel ends are numbered together.
      default: return '{channel_end: op[5:4] == 2'(OpEndListen >> 4), default: 1'b0};
    endcase
  endfunction

  function automatic logic is_one_of(resource_e kind, int unsigned count);
    logic [31:0] present = 32'((64'd1 << count) - 1);
    return handle_i.kind == kind && handle_i.zero == '0 && handle_i.index[7:5] == '0 &&
        present[handle_i.index[4:0]];
  endfunction

  kinds_t wanted, fitting, named;
  index_t index;
  assign index = index_t'(handle_i.index);

  always_comb begin
    {wanted, fitting, named} = '0;
    if (slot_i.xweft) begin
      wanted = kinds_taken_by(slot_i.op);
      fitting = wanted & {
        is_one_of(ResourceSemaphore, Semaphores),
        is_one_of(ResourceThread, Threads),
        is_one_of(ResourceTimer, Timers),
        is_one_of(ResourceEnd, Ends) && (index != index_t'(ControlEnd) || is_monitor(slot_i.thread))
      };
      if (handle_i.label == label_i) named = fitting;
    end
  end

  // Indexed by the low bits of the instruction that allocates each kind.
  logic [3:0] available;
  index_t offer[4];
  localparam int unsigned ThreadPool = 32'(OpAllocThread), EndPool = 32'(OpAllocEnd);
  localparam int unsigned TimerPool = 32'(OpAllocTimer), SemaphorePool = 32'(OpAllocSemaphore);

  // The instruction, as each unit that can sleep sees it.
  typedef struct packed {
    slot_t slot;
    kinds_t named;
    index_t index;
    logic [31:0] data;
  } order_t;

  order_t order;
  logic allocates;
  logic [7:0] waiting;
  assign order = '{slot_i, named, index, data_i};
  assign allocates = needed(slot_i.xweft) &&
      slot_i.op inside {OpAllocThread, OpAllocEnd, OpAllocTimer, OpAllocSemaphore};

  reply_t thread_reply;
  logic [7:0] running;
  weft_threads #(.Threads(Threads)) threads (
    .clk_i,
    .rst_ni,
    .slot_i,
    .named_i(named.thread),
    .operand_i(handle_i.index),
    .reply_o(thread_reply),
    .available_o(available[ThreadPool]),
    .offer_o(offer[ThreadPool]),
    .running_o(running),
    .starting_o,
    .parked_o,
    .halt_o
  );

  reply_t timer_reply;
  logic [Timers-1:0] ready_timers;
  logic expiry, timer_stops;
  logic [7:0] timer_nudge;
  logic timers_clk;
  logic [31:0] timers_time;
  order_t to_timers;
  weft_sleep #($bits(order_t) + 32) timers_sleep (
    .clk_i,
    .used_i(named.timer || allocates),
    .busy_i(alarm_o || !rst_ni),
    .d_i({time_i, order}),
    .clk_o(timers_clk),
    .q_o({timers_time, to_timers})
  );
  weft_timers #(.Timers(Timers)) timers (
    .clk_i(timers_clk),
    .rst_ni,
    .time_i(timers_time),
    .next_time_i,
    .slot_i(to_timers.slot),
    .named_i(to_timers.named.timer),
    .index_i(TimerBits'(to_timers.index)),
    .data_i(to_timers.data),
    .reply_o(timer_reply),
    .available_o(available[TimerPool]),
    .offer_o(offer[TimerPool]),
    .expires_o(expiry),
    .stops_o(timer_stops),
    .ready_o(ready_timers),
    .nudge_o(timer_nudge),
    .alarm_o,
    .alarm_time_o
  );

  reply_t semaphore_reply;
  logic [7:0] semaphore_wake;
  logic semaphores_idle, semaphores_clk;
  order_t to_semaphores;
  weft_sleep #($bits(order_t)) semaphores_sleep (
    .clk_i,
    // Any slot of a thread that was blocked may give up its place in a queue.
    .used_i(named.counter || allocates || (waiting & slot_i.mask) != '0),
    .busy_i(!semaphores_idle || !rst_ni),
    .d_i(order),
    .clk_o(semaphores_clk),
    .q_o(to_semaphores)
  );
  weft_semaphores #(.Semaphores(Semaphores)) semaphores (
    .clk_i(semaphores_clk),
    .rst_ni,
    .slot_i(to_semaphores.slot),
    .named_i(to_semaphores.named.counter),
    .index_i(SemaphoreBits'(to_semaphores.index)),
    .reply_o(semaphore_reply),
    .available_o(available[SemaphorePool]),
    .offer_o(offer[SemaphorePool]),
    .wake_o(semaphore_wake),
    .idle_o(semaphores_idle)
  );

  reply_t end_reply;
  logic [31:0] end_value;
  logic [Ends-1:0] ready_ends;
  logic [7:0] end_nudge;
  index_t arrival_index, change_index;
  logic clearing, channels_idle, arrival, input_change, output_change;
  logic channels_clk;
  logic [15:0] channels_label, channels_tiles;
  index_t channels_next_index;
  order_t to_channels;
  weft_sleep #($bits(order_t) + 32) channels_sleep (
    .clk_i,
    .used_i(named.channel_end || allocates),
    .busy_i(!channels_idle || in_valid_i || out_credit_i || !rst_ni),
    .d_i({label_i, tiles_i, order}),
    .clk_o(channels_clk),
    .q_o({channels_label, channels_tiles, to_channels})
  );
  // This comes before the instruction that wakes the unit, so it is kept for the unit's later edge.
  weft_slice #($bits(index_t), UnitsSleep) ahead (
    .clk_i,
    .d_i(next_index_i),
    .q_o(channels_next_index)
  );
  weft_channels #(.Ends(Ends), .MaxTiles(MaxTiles), .LinkDepth(LinkDepth)) channels (
    .clk_i(channels_clk),
    .rst_ni,
    .label_i(channels_label),
    .tiles_i(channels_tiles),
    .clearing_o(clearing),
    .idle_o(channels_idle),
    .next_index_i(channels_next_index),
    .slot_i(to_channels.slot),
    .named_i(to_channels.named.channel_end),
    .index_i(index_t'(to_channels.index[EndBits-1:0])),
    .data_i(to_channels.data),
    .reply_o(end_reply),
    .value_o(end_value),
    .available_o(available[EndPool]),
    .offer_o(offer[EndPool]),
    .reads_token_o,
    .token_o,
    .arrival_o(arrival),
    .arrival_index_o(arrival_index),
    .input_change_o(input_change),
    .output_change_o(output_change),
    .change_index_o(change_index),
    .ready_o(ready_ends),
    .nudge_o(end_nudge),
    .in_valid_i,
    .in_flit_i,
    .in_credit_o,
    .out_valid_o,
    .out_flit_o,
    .out_credit_i
  );

  logic [7:0] nudged;
  logic found;
  source_t found_source;
  weft_events #(.Stages(Stages), .Ends(Ends), .Timers(Timers)) events (
    .clk_i,
    .ready_ends_i(ready_ends),
    .ready_timers_i(ready_timers),
    .nudge_i(end_nudge | timer_nudge),
    .nudged_o(nudged),
    .next_thread_i,
    .issue_i(issue_i && !is_monitor(issue_thread_i)),
    .issue_thread_i(issue_thread_i[2:0]),
    .interruptible_i,
    .interrupt_o,
    .source_o,
    .slot_i,
    .starts_anew_i(slot_i.starts && !parked_o[slot_i.thread]),
    .named_i((named.timer || named.channel_end) && reply_o.outcome == OutcomeDone),
    .named_source_i({named.channel_end, index}),
    .guard_i(data_i[0]),
    .found_o(found),
    .found_source_o(found_source)
  );

  logic [7:0] woken;
  logic control_end_changed;
  weft_waits #(.EndBits(EndBits), .TimerBits(TimerBits)) waits (
    .clk_i,
    .slot_i,
    .waits_for_i(reply_o.waits_for),
    .index_i(index),
    .arrival_i(arrival),
    .arrival_index_i(EndBits'(arrival_index)),
    .input_change_i(input_change),
    .output_change_i(output_change),
    .change_index_i(EndBits'(change_index)),
    .expiry_i(expiry),
    .expiry_index_i(TimerBits'(time_i)),
    .timer_stops_i(timer_stops),
    .nudged_i(nudged),
    .waiting_o(waiting),
    .wake_o(woken),
    .control_end_changed_o(control_end_changed)
  );

  logic selects, inspects;
  logic [1:0] pool;
  assign pool = slot_i.op[1:0];
  assign selects = slot_i.op inside {OpEventWait, OpEventSelect, OpEventPoll};
  assign inspects = slot_i.op inside {OpDebugHalt, OpDebugWatch};

  function automatic resource_e given_kind();
    case (slot_i.op)
      OpAllocThread: return ResourceThread;
      OpAllocEnd: return ResourceEnd;
      OpAllocTimer: return ResourceTimer;
      OpAllocSemaphore: return ResourceSemaphore;
      default: return found_source[5] ? ResourceEnd : ResourceTimer;
    endcase
  endfunction

  always_comb begin
    value_o = end_value;
    if (needed(slot_i.xweft)) begin
      value_o |= when(allocates ? available[pool] : selects && found,
                      {label_i, 5'b0, given_kind(), 3'b0,
                       allocates ? offer[pool] : found_source[4:0]});
      value_o |= when(inspects, 32'(thread_sets_t'{waiting & running, running, parked_o[7:0]}));
    end
  end

  logic news_q;  // A thread has parked, and the monitor has not said so.
  always_comb begin
    reply_o = Done;
    if (slot_i.xweft) begin
      if (selects && !found && slot_i.op != OpEventPoll) reply_o = block_on(WaitEvent);
      if (slot_i.op == OpDebugWatch && !news_q && !ready_ends[ControlEnd]) begin
        reply_o = block_on(WaitOther);
      end
      if (named.channel_end) reply_o = end_reply;
      else if (named.timer) reply_o = timer_reply;
      else if (named.thread) reply_o = thread_reply;
      else if (named.counter) reply_o = semaphore_reply;
      else if (fitting != '0) reply_o = trap_with(CauseForeignResource);
      else if (wanted != '0) reply_o = trap_with(CauseWrongResource);
    end
  end

  // The monitor has no record of what it waits for: anything that concerns it wakes it.
  logic monitor_woken_q, parks;
  assign parks = slot_i.valid && slot_i.parks;
  always_ff @(posedge clk_i) begin
    if (slot_i.valid && is_monitor(slot_i.thread)) monitor_woken_q <= 1'b0;
    if (slot_i.xweft && slot_i.op == OpDebugWatch) news_q <= 1'b0;
    if (parks || control_end_changed) monitor_woken_q <= 1'b1;
    if (parks) news_q <= 1'b1;
    if (!rst_ni) {monitor_woken_q, news_q} <= 2'b10;
  end

  assign wake_o[7:0] =
      starting_o[7:0] | (running & ~parked_o[7:0] & (woken | semaphore_wake | halt_o[7:0]));
  assign wake_o[MonitorThread] = monitor_woken_q && !clearing;
  assign idle_o = channels_idle && semaphores_idle;
endmodule
