package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.nodes.graph.Node;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Told of each step of a run, on the run's thread. A node inside a loop starts and ends once for each pass. */
public interface RunListener {
    void started(Node node, ObjectNode inputs);

    void token(Node node, String token);

    void completed(Node node, JsonNode output);

    void failed(Node node, ApiException failure);

    void skipped(Node node);

    /** The run goes on, but its output may be less than its caller expects. */
    void warned(String warning);
}
