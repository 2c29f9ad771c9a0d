package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.nodes.types.NodeType;

/**
 * Does the work of one node type. It may block, should end soon once its thread is interrupted, and fails its node by
 * throwing an {@link ApiException}.
 *
 * @param <C> the type's generated config, with its defaults filled in
 */
public abstract class NodeExecutor<C> {
    private final NodeType type;
    private final Class<C> configType;

    protected NodeExecutor(NodeType type, Class<C> configType) {
        this.type = type;
        this.configType = configType;
    }

    protected abstract Outcome run(C config, NodeCall call);

    /** Reports, during validation, what is sure to go wrong although the config fits its schema. */
    protected void check(C config, Preflight preflight) {}

    final NodeType type() {
        return type;
    }

    final Outcome execute(NodeCall call) {
        return run(call.config(configType), call);
    }

    final void inspect(Preflight preflight) {
        check(preflight.config(configType), preflight);
    }
}
