package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.embedded.ApiException;

/** Why a run could not go on: a node's own error, with the node. */
public final class NodeFailure extends ApiException {
    private static final int UNPROCESSABLE = 422;

    private final String nodeId;

    NodeFailure(String nodeId, String code, String message) {
        super(UNPROCESSABLE, code, message);
        this.nodeId = nodeId;
    }

    /** What an executor throws. The engine adds the node. */
    public static ApiException because(String code, String message) {
        return new ApiException(UNPROCESSABLE, code, message);
    }

    public String nodeId() {
        return nodeId;
    }
}
