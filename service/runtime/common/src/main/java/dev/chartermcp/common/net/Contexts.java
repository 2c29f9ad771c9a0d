package dev.chartermcp.common.net;

import java.util.function.Function;
import reactor.core.publisher.Mono;
/** Reactor's operators each ask for the context by walking the rest of their chain, and a call's chain is long. */
public final class Contexts {
    private Contexts() {}

    /** {@code work}, whose operators' walk ends here. */
    public static <T> Mono<T> remembered(Mono<T> work) {
        return work.contextWrite(Function.identity());
    }
}
