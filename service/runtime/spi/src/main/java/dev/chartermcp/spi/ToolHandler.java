package dev.chartermcp.spi;

import reactor.core.publisher.Mono;

/**
 * A tool that is more than one backend operation. The generator emits a sub-interface for each, with its DTOs.
 *
 * <p>The input has passed its schema. A handler fails with {@link ToolException}, and never blocks.
 */
public interface ToolHandler<I, O> {
    Mono<O> call(I input, ToolContext context);
}
