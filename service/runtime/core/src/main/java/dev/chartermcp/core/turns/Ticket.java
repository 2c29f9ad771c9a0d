package dev.chartermcp.core.turns;

import reactor.core.publisher.Mono;

/** A place in the queue that replicas share for one key. Each method fails if that queue cannot be reached. */
interface Ticket {

    /** For a server that has no replicas. */
    Ticket ALONE = new Ticket() {
        @Override
        public Mono<Void> awaitTurn() {
            return Mono.empty();
        }

        @Override
        public Mono<Boolean> hasKeptTurn() {
            return Mono.just(true);
        }

        @Override
        public Mono<Void> leave() {
            return Mono.empty();
        }
    };

    /** Joins the queue, and completes at its head. */
    Mono<Void> awaitTurn();

    /** Whether {@link #awaitTurn} completed and nobody else has had the turn since. */
    Mono<Boolean> hasKeptTurn();

    Mono<Void> leave();
}
