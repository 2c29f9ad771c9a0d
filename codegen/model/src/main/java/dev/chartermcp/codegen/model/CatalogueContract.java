package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Requirement;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One folder of contracts.
 *
 * @param source its catalogue.yaml
 * @param manifest what that file declares, with its defaults filled in and no tools or operations yet
 * @param tools in listing order
 * @param shapes those in shapes/ and among the OpenAPI's components
 * @param references its files as they were read, whatever has become of them since
 */
public record CatalogueContract(
        Path folder,
        Source source,
        Catalogue manifest,
        List<ToolContract> tools,
        List<NodeContract> nodes,
        List<OperationContract> operations,
        List<Schema> shapes,
        FeatureFiles features,
        References references) {

    public static final String MANIFEST_FILE = "catalogue.yaml";
    public static final String OPENAPI_FILE = "backend.openapi.yaml";

    public String name() {
        return manifest.name();
    }

    /** The most tokens that its {@link TokenCost} may come to, if it sets a limit. */
    public OptionalLong tokenLimit() {
        return source.get("tokenLimit").value().longValueOpt();
    }

    /** The modes that get a listing each. */
    public List<String> listedModes() {
        return listedModesOf(manifest);
    }

    public static List<String> listedModesOf(Catalogue manifest) {
        return manifest.modes().isEmpty() ? List.of(Catalogue.NO_MODE) : manifest.modes();
    }

    public List<String> toolsetNames() {
        return toolsetNamesOf(manifest);
    }

    public static List<String> toolsetNamesOf(Catalogue manifest) {
        return manifest.toolsets().stream().map(Catalogue.Toolset::name).toList();
    }

    /** The variables for the backend's URL, its credential and the credential's header. */
    public List<String> settings() {
        return settingsOf(manifest);
    }

    public static List<String> settingsOf(Catalogue manifest) {
        BackendContract backend = manifest.backend();
        return List.of(backend.urlSetting(), backend.credentialSetting(), backend.authHeaderSetting());
    }

    /** The headers in which the server says who is calling. */
    public static List<String> identityHeadersOf(Catalogue manifest) {
        BackendContract.IdentityHeaders headers = manifest.backend().identityHeaders();
        return Stream.of(headers.organizationId(), headers.userId(), headers.scopeType())
                .filter(Objects::nonNull)
                .toList();
    }

    public Optional<ToolContract> tool(String name) {
        return tools.stream().filter(tool -> tool.name().equals(name)).findFirst();
    }

    public Optional<OperationContract> operation(String id) {
        return operations.stream()
                .filter(operation -> operation.id().equals(id))
                .findFirst();
    }

    public List<String> operationIds() {
        return operations.stream().map(OperationContract::id).toList();
    }

    /** The tools that a handler class implements. */
    public List<ToolContract> unboundTools() {
        return tools.stream().filter(tool -> !tool.isBound()).toList();
    }

    /** The operation that a tool is bound to. */
    public Optional<OperationContract> operationOf(ToolContract tool) {
        return Optional.ofNullable(tool.binding()).flatMap(binding -> operation(binding.operationId()));
    }

    /** The claims that a caller of {@code tool} must have: its toolset's, then its own. */
    public List<Requirement> requirementsOf(ToolContract tool) {
        return Stream.concat(
                        source.get("toolsets").elements().stream()
                                .filter(toolset -> toolset.get("name").text().equals(tool.toolset())),
                        Stream.of(tool.source()))
                .flatMap(owner -> owner.get("requires").fields().entrySet().stream())
                .map(claim -> new Requirement(
                        claim.getKey(),
                        (claim.getValue().value().isArray() ? claim.getValue().elements() : List.of(claim.getValue()))
                                .stream().map(Source::text).toList()))
                .distinct()
                .toList();
    }

    public List<ToolContract> toolsIn(String mode) {
        return tools.stream().filter(tool -> tool.modes().contains(mode)).toList();
    }
}
