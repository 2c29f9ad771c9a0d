package dev.chartermcp.mcp;

import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** A call that the server makes itself, as when it reads a resource. No client follows it or can be asked anything. */
public record InternalCall(String name, ObjectNode arguments) implements ToolCall, Dialogue {
    @Override
    public void progress(double done, String message) {}

    @Override
    public Dialogue dialogue() {
        return this;
    }

    @Override
    public boolean acceptsTask() {
        return false;
    }

    @Override
    public boolean answers(String method) {
        return false;
    }

    @Override
    public Mono<ObjectNode> ask(ObjectNode questions) {
        return Mono.error(new IllegalStateException(name + " asked for input where there is no client"));
    }

    @Override
    public Mono<Boolean> confirm(String message) {
        return Mono.just(false);
    }

    @Override
    public boolean awaitsInput() {
        return false;
    }
}
