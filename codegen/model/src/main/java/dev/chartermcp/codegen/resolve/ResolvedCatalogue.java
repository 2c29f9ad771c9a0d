package dev.chartermcp.codegen.resolve;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.load.ApiVariant;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.BackendApi;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A catalogue in the form that the server reads. */
public final class ResolvedCatalogue {
    private ResolvedCatalogue() {}

    /** {@code catalogue} must have passed lint. */
    public static Catalogue of(CatalogueContract catalogue) {
        Catalogue manifest = catalogue.manifest();

        return new Catalogue(
                manifest.name(),
                manifest.title(),
                manifest.version(),
                manifest.instructions(),
                manifest.order(),
                manifest.port(),
                manifest.endpoints(),
                manifest.modes(),
                manifest.modeSetting(),
                manifest.legacyRouteModes(),
                manifest.tenancy(),
                manifest.overwriteIdentity(),
                manifest.backend()
                        .withOperations(catalogue.operations().stream()
                                .map(ResolvedCatalogue::operation)
                                .toList()),
                ApiVariant.of(catalogue).stream().map(ResolvedCatalogue::api).toList(),
                manifest.defaults(),
                manifest.listing(),
                manifest.toolsets(),
                catalogue.tools().stream().map(tool -> tool(catalogue, tool)).toList(),
                catalogue.features().resolved());
    }

    private static BackendApi api(ApiVariant api) {
        CatalogueContract variant = api.load(new Findings()).orElseThrow();
        Map<String, String> paths = new LinkedHashMap<>();
        variant.operations().forEach(operation -> paths.put(operation.id(), operation.path()));
        return new BackendApi(
                api.name(),
                variant.manifest().tenancy(),
                variant.manifest().backend(),
                paths,
                variant.tools().stream().map(ToolContract::name).toList(),
                variant.tools().stream()
                        .filter(tool -> api.written().get("withoutArguments").has(tool.name()))
                        .map(tool -> tool(variant, tool))
                        .toList());
    }

    private static Tool tool(CatalogueContract catalogue, ToolContract tool) {
        Map<String, JsonNode> listings = new LinkedHashMap<>();
        tool.modes().forEach(mode -> listings.put(mode, tool.listing(mode)));
        return new Tool(
                tool.name(),
                tool.toolset(),
                tool.scope(),
                tool.readOnly(),
                tool.destructive(),
                tool.needsTenant(),
                catalogue.requirementsOf(tool),
                tool.ai(),
                tool.aliases(),
                tool.enforcedInput().toJson(),
                tool.enforcedOutput().map(Schema::toJson).orElse(null),
                listings,
                tool.examples(),
                tool.binding());
    }

    private static Operation operation(OperationContract operation) {
        OperationContract.Body body = operation.body();
        return new Operation(
                operation.id(),
                operation.method(),
                operation.path(),
                operation.parameters().stream()
                        .map(parameter -> new Operation.Parameter(
                                parameter.name(),
                                parameter.in(),
                                parameter.required(),
                                parameter.schema().toJson(),
                                parameter.style(),
                                parameter.explode(),
                                parameter.allowReserved(),
                                parameter.mediaType(),
                                parameter.supplied().orElse(null)))
                        .toList(),
                body == null
                        ? null
                        : new Operation.Body(
                                body.mediaType(), body.required(), body.schema().toJson(), body.encoding()),
                operation.replies().stream().flatMap(ResolvedCatalogue::replies).toList(),
                operation.credentialFields(),
                operation.secretNamesBeyondSchema());
    }

    /** One for each media type that may be asked for. */
    private static Stream<Operation.Reply> replies(OperationContract.Reply reply) {
        Schema schema = reply.schema();
        if (schema == null) {
            return Stream.of(new Operation.Reply(reply.status(), null, null, /* alsoStreams= */ false));
        }
        JsonNode tolerant = Direction.tolerant(schema).toJson();
        return reply.mediaTypes().stream()
                .map(type -> new Operation.Reply(reply.status(), type, tolerant, reply.alsoStreams()));
    }
}
