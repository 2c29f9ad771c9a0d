package dev.chartermcp.boot.console;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.connect.ClientSetup;
import dev.chartermcp.boot.connect.ClientSetups;
import dev.chartermcp.boot.connect.HttpServerEntry;
import dev.chartermcp.boot.connect.Invocation;
import dev.chartermcp.boot.connect.StdioCommand;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the console shows of a catalogue. Each view may take long, or block. */
final class CatalogueViews {
    private final Catalogues catalogues;
    private final Settings settings;
    private final LocalKey key;
    private final Invocation invocation;

    CatalogueViews(Catalogues catalogues, Settings settings, LocalKey key, Invocation invocation) {
        this.catalogues = catalogues;
        this.settings = settings;
        this.key = key;
        this.invocation = invocation;
    }

    ServedCatalogue named(String name) {
        return catalogues
                .named(name)
                .orElseThrow(() -> new RequestRefusedException(404, "NOT_FOUND", "There is no such catalogue."));
    }

    static Tool toolOf(ServedCatalogue catalogue, String name) {
        return toolsOf(catalogue)
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new RequestRefusedException(404, "NOT_FOUND", "This tool is not served now."));
    }

    /** All that the list and its search need. */
    ObjectNode overview(ServedCatalogue catalogue) {
        ObjectNode view = Json.object()
                .put("title", catalogue.contract().title())
                .put("instructions", catalogue.contract().instructions())
                .put("searched", catalogue.settings().listing() == Catalogue.Listing.SEARCH);
        ArrayNode tools = view.putArray("tools");
        toolsOf(catalogue).forEach(tool -> tools.add(summary(catalogue, tool)));
        return view;
    }

    ObjectNode tool(ServedCatalogue catalogue, String name) {
        Tool tool = toolOf(catalogue, name);
        ObjectNode view = summary(catalogue, tool)
                .set("listing", listing(catalogue, tool))
                .putPOJO("examples", tool.examples());
        ArrayNode secrets = view.putArray("secretArguments");
        tool.inputSchema().path("properties").forEachEntry((argument, schema) -> {
            if (Marks.isSecret(schema)) {
                secrets.add(argument);
            }
        });
        return view;
    }

    List<ClientSetup> clients(ServedCatalogue catalogue, String origin) throws IOException {
        return ClientSetups.of(
                new HttpServerEntry(
                        catalogue.name(),
                        origin + Endpoints.pathOf(catalogue.name()),
                        key.value().orElseThrow().value()),
                StdioCommand.of(invocation, settings, catalogue.settings()));
    }

    /** The console is the local user's, and shows what that user may call. */
    private static Stream<Tool> toolsOf(ServedCatalogue catalogue) {
        Caller local = catalogue.settings().userClaims().addedTo(DevKey.caller(catalogue));
        return catalogue.settings().tools().stream().filter(tool -> tool.isOpenTo(local));
    }

    private static ObjectNode summary(ServedCatalogue catalogue, Tool tool) {
        JsonNode listing = listing(catalogue, tool);
        ObjectNode summary = Json.object()
                .put("name", tool.name())
                .put("title", listing.path("title").stringValue(null))
                .put("description", listing.path("description").stringValue(""))
                .put("toolset", tool.toolset())
                .put("readOnly", tool.readOnly())
                .put("destructive", tool.destructive())
                .put("bytes", Json.MAPPER.writeValueAsBytes(listing).length);
        if (tool.binding() != null) {
            Operation operation =
                    catalogue.contract().backend().operation(tool.binding().operationId());
            summary.put("operation", operation.method() + " " + operation.path());
        }
        return summary;
    }

    private static JsonNode listing(ServedCatalogue catalogue, Tool tool) {
        return requireNonNull(tool.listings().get(catalogue.settings().mode()));
    }
}
