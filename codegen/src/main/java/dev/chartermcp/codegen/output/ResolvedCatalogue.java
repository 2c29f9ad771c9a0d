package dev.chartermcp.codegen.output;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A catalogue in the form that the server reads. */
final class ResolvedCatalogue {
    private ResolvedCatalogue() {}

    static Catalogue of(CatalogueContract catalogue) {
        Catalogue manifest = catalogue.manifest();
        BackendContract backend = manifest.backend();
        return new Catalogue(
                manifest.name(),
                manifest.title(),
                manifest.version(),
                manifest.instructions(),
                manifest.order(),
                manifest.port(),
                manifest.endpoints(),
                manifest.modes(),
                manifest.legacyRouteModes(),
                manifest.overwriteIdentity(),
                new BackendContract(
                        backend.urlSetting(),
                        backend.credentialSetting(),
                        backend.authHeaderSetting(),
                        backend.healthOperation(),
                        backend.keys(),
                        catalogue.operations().stream()
                                .map(ResolvedCatalogue::operation)
                                .toList()),
                manifest.defaults(),
                manifest.toolsets(),
                catalogue.tools().stream().map(ResolvedCatalogue::tool).toList());
    }

    private static Tool tool(ToolContract tool) {
        Map<String, JsonNode> listings = new LinkedHashMap<>();
        tool.modes().forEach(mode -> listings.put(mode, tool.listing(mode)));
        return new Tool(
                tool.name(),
                tool.toolset(),
                tool.scope(),
                tool.readOnly(),
                tool.destructive(),
                tool.needsTenant(),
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
                                parameter.schema().toJson()))
                        .toList(),
                body == null ? null : body.schema().toJson(),
                operation.replies().stream().map(ResolvedCatalogue::reply).toList(),
                operation.credentialFields(),
                operation.secretNamesBeyondSchema());
    }

    private static Operation.Reply reply(OperationContract.Reply reply) {
        Schema schema = reply.schema();
        return new Operation.Reply(
                reply.status(),
                reply.mediaType(),
                schema == null ? null : Direction.tolerant(schema).toJson(),
                reply.alsoStreams());
    }
}
