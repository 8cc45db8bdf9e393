// Turn order for `tw_actor`s. An action puts an actor in debt, which it pays off at its speed in
// each tick. All is in whole numbers and what is overpaid carries over, so the rates stay exact.
//
// An action may write any actor's speed, which only a scan of all actors can find. But a speed
// changes nothing until time passes, unless it wakes or stops an actor that is out of debt. So
// there is one scan for each moment at which some actors are ready, and those then wait in a queue.
#include "sim/components/common.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

TW_ENGINE_COMPONENT(tw_actor, speed, waited_, debt_);

/// One turn at the usual speed lasts 3,600 ticks, which most speeds divide.
static const int64_t debt_per_cost = 3600;

static int64_t ticks_until_ready(const tw_actor *actor) {
    assert(actor->debt_ <= 0 || actor->speed > 0);
    return actor->debt_ > 0 ? (actor->debt_ - 1) / actor->speed + 1 : 0;
}

/// An actor's place in the order.
typedef struct ticket {
    tw_entity entity;
    int64_t ticks;
    int waited;
} ticket;

static bool comes_before(ticket a, ticket b) {
    if (a.ticks != b.ticks)
        return a.ticks < b.ticks;
    return a.waited != b.waited ? a.waited > b.waited : a.entity.index < b.entity.index;
}

static ticket ticket_of(tw_entity entity, const tw_actor *actor) {
    return (ticket){entity, ticks_until_ready(actor), actor->waited_};
}

static bool is_present(const tw_world *world, tw_entity entity) {
    return tw_has(world, entity, tw_actor) && !tw_is_flagged(world, entity);
}

/// The next actor's ticket, whose entity is none if no actor can act.
static ticket first_ticket(const tw_world *world) {
    ticket first = {.ticks = INT64_MAX};
    TW_EACH(world, (tw_entity, entity), (const tw_actor, actor))
        if (actor->speed > 0 && comes_before(ticket_of(entity, actor), first) &&
            is_present(world, entity))
            first = ticket_of(entity, actor);
    return first;
}

tw_entity tw_whose_turn(const tw_world *world) {
    return first_ticket(world).entity;
}

/// The actors that are out of debt, in their order. While it is open, `waited_` is not counted up:
/// it is one too many in those who have not acted, so that 0 marks a `tw_actor` that an action
/// replaced; and in those who have, it is the number of their turn, negated.
typedef struct queue {
    tw_world *world;
    ticket *tickets;
    int front, end;
    int turns; ///< Taken since it opened.
} queue;

static int compare_tickets(const void *a, const void *b, const void *user) {
    const ticket *first = a, *second = b;
    (void)user;
    return comes_before(*second, *first) - comes_before(*first, *second);
}

static void open_queue(queue *ready, int64_t ticks) {
    ready->front = ready->end = ready->turns = 0;
    TW_EACH(ready->world, (tw_entity, entity), (tw_actor, actor)) {
        if (ticks > 0 && actor->speed > 0 && ticks_until_ready(actor) >= ticks)
            actor->debt_ = actor->debt_ - (ticks - 1) * actor->speed - actor->speed;
        actor->waited_ += actor->waited_ < INT_MAX;
        if (actor->debt_ <= 0)
            ready->tickets[ready->end++] = ticket_of(entity, actor);
    }
    tw_sort_bytes(ready->tickets, ready->end, sizeof(ticket), compare_tickets, NULL);
}

static void close_queue(const queue *ready) {
    TW_EACH(ready->world, (tw_actor, actor)) {
        int64_t waited = (int64_t)actor->waited_ + ready->turns - (actor->waited_ > 0);
        if (actor->waited_ != 0)
            actor->waited_ = waited < INT_MAX ? (int)waited : INT_MAX;
    }
}

/// Takes out the first actor that can act, or gives none. A stopped actor keeps its place.
static ticket dequeue(queue *ready) {
    for (int i = ready->front; i < ready->end; i++) {
        ticket next = ready->tickets[i];
        const tw_actor *actor = tw_get(ready->world, next.entity, tw_actor);
        bool is_waiting = is_present(ready->world, next.entity) && actor->waited_ == next.waited;
        if (is_waiting && actor->speed <= 0)
            continue;
        ticket *stopped = &ready->tickets[ready->front];
        memmove(stopped + 1, stopped, (size_t)(i - ready->front++) * sizeof *stopped);
        if (is_waiting)
            return next;
    }
    return (ticket){0};
}

/// Gives turns to the actors that have waited at least `least_wait`. True if the queue ran out.
static bool serve_queue(queue *ready, int least_wait, int (*act)(tw_world *world, tw_entity who)) {
    for (ticket next; !tw_is_none((next = dequeue(ready)).entity);) {
        int cost = next.waited > least_wait ? act(ready->world, next.entity) : TW_NOT_YET;
        if (cost <= TW_NOT_YET)
            return false;
        ready->turns++;
        tw_actor *actor = tw_get(ready->world, next.entity, tw_actor);
        if (actor) {
            actor->waited_ = -ready->turns;
            actor->debt_ = (actor->debt_ < 0 ? actor->debt_ : 0) + cost * debt_per_cost;
        }
    }
    return ready->turns > 0;
}

int tw_take_turns(tw_world *world, int (*act)(tw_world *world, tw_entity who)) {
    if (!tw_context_for(__func__, TW_IN_STEP))
        return 0;
    if (!act) {
        tw_mistake("components", "tw_take_turns needs a function to call");
        return 0;
    }
    int actor_count = tw_count(world, tw_actor), taken = 0;
    queue ready = {world, .tickets = tw_scratch(ticket, actor_count)};
    // The count also ends it if actions put back old copies of each other's `tw_actor`.
    for (bool goes_on = true; goes_on && taken < actor_count; taken += ready.turns) {
        // One that has waited for fewer turns than were taken has had one of them.
        ticket first = first_ticket(world);
        if (tw_is_none(first.entity) || first.waited < taken)
            break;
        open_queue(&ready, first.ticks);
        goes_on = serve_queue(&ready, taken, act);
        close_queue(&ready);
    }
    return taken;
}
