package dev.chartermcp.testing;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import dev.chartermcp.spi.contract.Requirement;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** The fixture's catalogues, with a requirement on some of the desk's tools. */
public final class RestrictedDesk {
    private RestrictedDesk() {}

    /** Those tools also answer to their names with {@code old_} before them. */
    public static TestServer start(Map<String, List<Requirement>> requirements, String... settings) {
        List<Catalogue> served =
                CatalogueSource.onClassPath(RestrictedDesk.class.getClassLoader()).catalogues().stream()
                        .map(catalogue -> catalogue.withTools(catalogue.tools().stream()
                                .map(tool -> requirements.containsKey(tool.name())
                                        ? restricted(tool, requirements.get(tool.name()))
                                        : tool)
                                .toList()))
                        .toList();
        return new TestServer(launch -> launch.serving(TestServer.Application.class, served), List.of(), settings);
    }

    private static Tool restricted(Tool tool, List<Requirement> requires) {
        ObjectNode tree = Json.MAPPER.valueToTree(tool);
        tree.set("requires", Json.MAPPER.valueToTree(requires));
        tree.set("aliases", Json.MAPPER.valueToTree(List.of(new Tool.Alias("old_" + tool.name(), Map.of()))));
        return Json.MAPPER.treeToValue(tree, Tool.class);
    }
}
