// An action puts an actor in debt, which it pays off at its speed in each tick. All is in whole
// numbers and what is overpaid carries over, so the rates stay exact for good.
//
// An action may write any actor's speed, which only a look at all of them can find. Looking before
// every turn is quadratic, so a large cast is queued, and looked at again only now and then.
#include "components/common.h"

#include <limits.h>
#include <tickwork/components/turns.h>

TW_ENGINE_COMPONENT(tw_actor, speed, waited_, debt_);

/// One turn at the usual speed lasts 3,600 ticks, which most speeds divide.
static const int64_t debt_per_cost = 3600;

static int64_t ticks_until_ready(const tw_actor *actor) {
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

static bool may_act(const tw_world *world, tw_entity entity, const tw_actor *actor) {
    return actor && actor->speed > 0 && !tw_is_flagged(world, entity);
}

tw_entity tw_whose_turn(const tw_world *world) {
    ticket first = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_actor, actor))
        if (may_act(world, entity, actor) &&
            (tw_is_none(first.entity) || comes_before(ticket_of(entity, actor), first)))
            first = ticket_of(entity, actor);
    return first.entity;
}

// ---- The queue ---------------------------------------------------------------------------------

enum {
    SMALL_CAST = 128, ///< Up to this many are looked at before every turn.
    FREE_LOOKS = 64,  ///< A larger cast is, whenever time passes, until it has had this many;
    LATE_LOOKS = 16,  ///< and then this many times for each round of turns.
};

/// A binary heap. Actors' debts and waits are as of the last look, which came `ticks` and `turns`
/// ago; those who have acted since are written so that the next look brings them up to date too.
typedef struct queue {
    tw_world *world;
    ticket *tickets;
    int count, cast;
    int64_t ticks;
    int turns, looks;
} queue;

static void sink(queue *order, int hole, ticket entry) {
    ticket *tickets = order->tickets;
    for (int child; (child = 2 * hole + 1) < order->count; hole = child) {
        child += child + 1 < order->count && comes_before(tickets[child + 1], tickets[child]);
        if (!comes_before(tickets[child], entry))
            break;
        tickets[hole] = tickets[child];
    }
    tickets[hole] = entry;
}

/// The actor must not be ready any sooner.
static void pay_off(tw_actor *actor, int64_t ticks) {
    if (ticks > 0)
        actor->debt_ = actor->debt_ - (ticks - 1) * actor->speed - actor->speed;
}

static void catch_up(queue *order) {
    if (order->ticks == 0 && order->turns == 0)
        return;
    TW_EACH(order->world, (tw_actor, actor)) {
        if (actor->speed > 0 && ticks_until_ready(actor) >= order->ticks)
            pay_off(actor, order->ticks);
        actor->waited_ =
            actor->waited_ < INT_MAX - order->turns ? actor->waited_ + order->turns : INT_MAX;
    }
    order->ticks = order->turns = 0;
}

static void look(queue *order) {
    catch_up(order);
    order->looks++;
    order->count = 0;
    TW_EACH(order->world, (tw_entity, entity), (const tw_actor, actor))
        if (may_act(order->world, entity, actor))
            order->tickets[order->count++] = ticket_of(entity, actor);
    for (int i = order->count / 2; i-- > 0;)
        sink(order, i, order->tickets[i]);
}

/// The actor at the front, once each that has changed there has gone to its own place; or NULL.
static tw_actor *front_of(queue *order) {
    while (order->count > 0) {
        ticket first = order->tickets[0];
        tw_actor *actor = tw_get(order->world, first.entity, tw_actor);
        if (!may_act(order->world, first.entity, actor))
            sink(order, 0, order->tickets[--order->count]);
        else if (ticks_until_ready(actor) != first.ticks || actor->waited_ != first.waited)
            sink(order, 0, ticket_of(first.entity, actor));
        else
            return actor;
    }
    return NULL;
}

static bool needs_look_before(const queue *order, int64_t ticks) {
    const int64_t most_ticks = 1 << 30; // So that a speed times them is far from overflowing.
    return order->cast <= SMALL_CAST ||
           (ticks > order->ticks && (order->looks < FREE_LOOKS || ticks > most_ticks ||
                                     order->turns > order->cast / LATE_LOOKS));
}

/// Lets time pass until the next actor is ready, and returns it. NULL if there is none, or if it
/// has had one of the `taken` turns.
static tw_actor *next_actor(queue *order, int taken) {
    tw_actor *actor = front_of(order);
    bool looks = !actor || needs_look_before(order, order->tickets[0].ticks);
    if (looks && order->turns > 0) {
        look(order);
        actor = front_of(order);
    }
    if (!actor || (taken > 0 && actor->waited_ < taken - order->turns))
        return NULL;
    int64_t ticks = order->tickets[0].ticks;
    order->ticks = ticks > order->ticks ? ticks : order->ticks;
    if (looks && order->ticks > 0) {
        look(order);
        return front_of(order);
    }
    pay_off(actor, ticks);
    return actor;
}

static void end_turn(queue *order, tw_entity who, int cost) {
    order->turns++;
    tw_actor *actor = tw_get(order->world, who, tw_actor);
    if (!actor)
        return;
    actor->waited_ = -order->turns;
    actor->debt_ = (actor->debt_ < 0 ? actor->debt_ : 0) + cost * debt_per_cost +
                   (actor->speed > 0 ? order->ticks * actor->speed : 0);
}

int tw_take_turns(tw_world *world, int (*act)(tw_world *world, tw_entity who)) {
    if (!tw_context_for(__func__, TW_IN_STEP))
        return 0;
    if (!act) {
        tw_mistake("components", "tw_take_turns needs a function to call");
        return 0;
    }
    queue order = {world, .cast = tw_count(world, tw_actor)};
    order.tickets = tw_scratch(ticket, order.cast);
    look(&order);
    // The count also ends it if an actor's own action overwrites its `tw_actor`.
    int taken = 0;
    for (; taken < order.cast && next_actor(&order, taken); taken++) {
        tw_entity who = order.tickets[0].entity;
        int cost = act(world, who);
        if (cost <= TW_NOT_YET)
            break;
        end_turn(&order, who, cost);
    }
    catch_up(&order);
    return taken;
}
