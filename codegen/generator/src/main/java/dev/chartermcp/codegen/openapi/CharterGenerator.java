package dev.chartermcp.codegen.openapi;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.naming.InterfaceNames;
import dev.chartermcp.spi.CharterFile;
import io.swagger.v3.oas.models.OpenAPI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.openapitools.codegen.CodegenConstants;
import org.openapitools.codegen.languages.SpringCodegen;
import org.openapitools.codegen.model.ModelMap;
import org.openapitools.codegen.model.OperationsMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The generator {@code charter} of openapi-generator-maven-plugin. It reads a {@link BackendsDocument}, keeps the names
 * chosen there, and writes a client and a server interface for each tag of each catalogue. It has no options.
 */
public final class CharterGenerator extends SpringCodegen {
    static final String COMPONENT_PREFIX = "Dto0";

    /** The extensions of an operation that name the package of its DTOs, and the parent of its interfaces' packages. */
    static final String MODEL_PACKAGE = "x-model-package";

    static final String PARENT_PACKAGE = "x-parent-package";

    private static final String CLIENT_TEMPLATE = "client.mustache";
    private static final String SERVER_TEMPLATE = "server.mustache";

    public CharterGenerator() {
        setLibrary(SPRING_BOOT);
    }

    @Override
    public String getName() {
        return "charter";
    }

    @Override
    public String getHelp() {
        return "Generates clients and server interfaces from the description that charter-maven-plugin writes.";
    }

    @Override
    public void processOpts() {
        additionalProperties()
                .putAll(Map.of(
                        CodegenConstants.TEMPLATE_DIR,
                        "dev/chartermcp/codegen/openapi",
                        CodegenConstants.SORT_PARAMS_BY_REQUIRED_FLAG,
                        false,
                        USE_TAGS,
                        true,
                        USE_BEANVALIDATION,
                        false,
                        "reactive",
                        true,
                        // These concern only models, but are warned about if unset.
                        "generateJsonIncludeAnnotations",
                        false,
                        "generateJsonSetterNullsAnnotations",
                        false));
        super.processOpts();
        importMapping().keySet().retainAll(Set.of("List", "Map"));
        importMapping().put("Nullable", Nullable.class.getName());
        supportingFiles().clear();
        Stream.of(
                        modelTemplateFiles(),
                        modelTestTemplateFiles(),
                        modelDocTemplateFiles(),
                        apiTemplateFiles(),
                        apiTestTemplateFiles(),
                        apiDocTemplateFiles())
                .forEach(Map::clear);
        apiTemplateFiles().putAll(Map.of(CLIENT_TEMPLATE, ".java", SERVER_TEMPLATE, ".java"));
    }

    @Override
    public void preprocessOpenAPI(OpenAPI document) {
        if (!document.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .allMatch(operation -> operation.getExtensions() != null
                        && operation.getExtensions().containsKey(PARENT_PACKAGE))) {
            throw new IllegalArgumentException(
                    "The generator charter reads only what charter-maven-plugin writes. Set inputSpec to ${project.build.directory}/charter/backends.openapi.json.");
        }
        super.preprocessOpenAPI(document);
    }

    /** Imports are worked out before the catalogue is known, so its package is put in here. */
    @Override
    public OperationsMap postProcessOperationsWithModels(OperationsMap group, List<ModelMap> models) {
        OperationsMap processed = super.postProcessOperationsWithModels(group, models);
        Map<String, Object> extensions =
                processed.getOperations().getOperation().get(0).vendorExtensions;
        String unknown = modelPackage() + ".";
        processed.setImports(processed.getImports().stream()
                .map(entry -> requireNonNull(entry.get("import")))
                .map(name -> name.startsWith(unknown)
                        ? extensions.get(MODEL_PACKAGE) + "." + name.substring(unknown.length())
                        : name)
                .sorted()
                .<Map<String, String>>map(name -> new HashMap<>(Map.of("import", name)))
                .collect(Collectors.toCollection(ArrayList::new)));
        processed.put("parentPackage", extensions.get(PARENT_PACKAGE));
        return processed;
    }

    /** A tag is the parent package and the stem of its interfaces' names. */
    @Override
    public String apiFilename(String template, String tag) {
        boolean client = template.equals(CLIENT_TEMPLATE);
        return Path.of(
                        outputFolder(),
                        getSourceFolder(),
                        StringUtils.substringBeforeLast(tag, ".").replace('.', '/'),
                        client ? "client" : "server",
                        toApiName(tag) + (client ? InterfaceNames.CLIENT_SUFFIX : InterfaceNames.SERVER_SUFFIX)
                                + ".java")
                .toString();
    }

    /** Prints nothing, where the generator would print a banner. */
    @Override
    public void postProcess() {}

    @Override
    public String toApiName(String tag) {
        return StringUtils.substringAfterLast(tag, ".");
    }

    @Override
    public String sanitizeTag(String tag) {
        return tag;
    }

    @Override
    public String toOperationId(String id) {
        return id;
    }

    @Override
    public String toModelName(String name) {
        return StringUtils.substringAfter(name, name.startsWith(COMPONENT_PREFIX) ? COMPONENT_PREFIX : "");
    }

    @Override
    public String toModelImport(String name) {
        return Stream.of(JsonNode.class, ObjectNode.class, CharterFile.class)
                .filter(type -> type.getSimpleName().equals(name))
                .map(Class::getName)
                .findFirst()
                .orElse(modelPackage() + "." + name);
    }
}
