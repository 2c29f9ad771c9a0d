package dev.chartermcp.core.call;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Tool;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What a transport has granted one message, and still asks of its requests: rate limits over HTTP, a live key over stdio. */
public interface Admission {
    /** Where all that the message holds is charged. The transport closes it once the answer is sent. */
    Account account();

    /** Fails with a {@link RequestRefusedException} if the request may not run. {@code tool} is absent unless a known tool is called. */
    Mono<Void> admit(@Nullable Tool tool);

    /** Fails with a {@link RequestRefusedException} if the message may not be a batch with one more member. */
    default Mono<Void> admitBatchMember() {
        return Mono.empty();
    }

    /** The refusal for a caller who lacks {@code scope}. */
    default RequestRefusedException lacks(Scope scope) {
        return RequestRefusedException.lacks(scope);
    }

    /** Wraps a stream that stays open. */
    default <T> Flux<T> hold(Flux<T> stream) {
        return stream;
    }
}
