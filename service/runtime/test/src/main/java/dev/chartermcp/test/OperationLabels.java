package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Makes every request say which operation it is for, in a header that each operation is given for the test. A path
 * would not do, since several operations may have the same one.
 */
final class OperationLabels {
    static final String HEADER = "X-Charter-Test-Operation";

    /** One operation of one catalogue's backend. */
    record Route(String catalogue, Operation operation) {
        String operationId() {
            return operation.id();
        }

        String label() {
            return UriUtils.encode(catalogue + "/" + operation.id(), UTF_8);
        }
    }

    private OperationLabels() {}

    static List<Route> routesOf(Catalogue catalogue) {
        return catalogue.backend().operations().stream()
                .map(operation -> new Route(catalogue.name(), operation))
                .toList();
    }

    /** The catalogue, with its operations labelled. */
    static Catalogue addTo(Catalogue catalogue) {
        JsonNode json = JsonText.treeOf(catalogue);
        List<Route> routes = routesOf(catalogue);
        for (int i = 0; i < routes.size(); i++) {
            JsonNode label = StringNode.valueOf(routes.get(i).label());
            var header = new Operation.Parameter(
                    HEADER, "header", true, Json.object(), Operation.Style.SIMPLE, false, false, null, label);
            json.at("/backend/operations")
                    .get(i)
                    .withArrayProperty("parameters")
                    .add(JsonText.treeOf(header));
        }
        return Json.MAPPER.treeToValue(json, Catalogue.class);
    }
}
