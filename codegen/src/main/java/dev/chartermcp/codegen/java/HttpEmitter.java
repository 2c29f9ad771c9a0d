package dev.chartermcp.codegen.java;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.openapitools.codegen.ClientOptInput;
import org.openapitools.codegen.CodegenConstants;
import org.openapitools.codegen.DefaultGenerator;
import org.openapitools.codegen.languages.SpringCodegen;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs openapi-generator's Spring generator for a backend's clients and server interfaces. */
final class HttpEmitter {
    static final String COMPONENT_PREFIX = "Dto0";
    static final String CLIENT_SUFFIX = "Client";
    static final String SERVER_SUFFIX = "Api";

    private HttpEmitter() {}

    static void emit(CatalogueContract catalogue, Sources sources) {
        String document = new HttpDocument(catalogue).text();
        try {
            Path scratch = Files.createTempDirectory("charter-codegen");
            try {
                emit(document, new Spring(catalogue, "client", CLIENT_SUFFIX, scratch), sources);
                emit(document, new Spring(catalogue, "server", SERVER_SUFFIX, scratch), sources);
            } finally {
                FileUtils.deleteDirectory(scratch.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void emit(String document, Spring spring, Sources sources) throws IOException {
        DefaultGenerator generator = new DefaultGenerator();
        generator.setGenerateMetadata(false);
        generator.setGeneratorPropertyDefault(CodegenConstants.APIS, "true");
        Stream.of(
                        CodegenConstants.MODELS,
                        CodegenConstants.SUPPORTING_FILES,
                        CodegenConstants.API_TESTS,
                        CodegenConstants.API_DOCS)
                .forEach(kind -> generator.setGeneratorPropertyDefault(kind, "false"));
        generator.opts(new ClientOptInput()
                .openAPI(new OpenAPIV3Parser().readContents(document).getOpenAPI())
                .config(spring));
        for (File file : generator.generate()) {
            sources.add(spring.apiPackage(), Folders.stemOf(file.toPath()), Files.readString(file.toPath()));
        }
    }

    /** Keeps the names that {@link HttpDocument} chose, and renders them with the template for one side. */
    private static final class Spring extends SpringCodegen {
        private final String side;
        private final String suffix;

        Spring(CatalogueContract catalogue, String side, String suffix, Path scratch) {
            this.side = side;
            this.suffix = suffix;
            setOutputDir(scratch.toString());
            setLibrary(SPRING_BOOT);
            additionalProperties()
                    .putAll(Map.of(
                            CodegenConstants.API_PACKAGE,
                            Packages.api(catalogue) + "." + side,
                            CodegenConstants.MODEL_PACKAGE,
                            Packages.model(catalogue),
                            CodegenConstants.TEMPLATE_DIR,
                            "dev/chartermcp/codegen/java",
                            CodegenConstants.SORT_PARAMS_BY_REQUIRED_FLAG,
                            false,
                            USE_TAGS,
                            true,
                            USE_BEANVALIDATION,
                            false,
                            "reactive",
                            true));
        }

        @Override
        public void processOpts() {
            super.processOpts();
            importMapping().keySet().retainAll(Set.of("List", "Map"));
            importMapping().put("Nullable", Nullable.class.getName());
            apiTemplateFiles().clear();
            apiTemplateFiles().put(side + ".mustache", ".java");
        }

        /** Prints nothing, where the generator would print a banner. */
        @Override
        public void postProcess() {}

        @Override
        public String toApiName(String tag) {
            return tag + suffix;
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
            return Stream.of(JsonNode.class, ObjectNode.class)
                    .filter(type -> type.getSimpleName().equals(name))
                    .map(Class::getName)
                    .findFirst()
                    .orElse(modelPackage() + "." + name);
        }
    }
}
