package dev.chartermcp.codegen.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs on the project's own contracts. */
class ArchiveTest {
    private static final List<CatalogueContract> CATALOGUES =
            new Workspace(Path.of(System.getProperty("charter.contracts"))).load();
    private static final Map<String, String> FILES = Archive.of(CATALOGUES, "1.0.0");

    @Test
    void everySchemaStandsAloneUnderItsOwnId() {
        List<JsonNode> schemas = FILES.keySet().stream()
                .filter(path -> path.endsWith(".schema.json") && !path.startsWith("meta/"))
                .map(ArchiveTest::json)
                .toList();
        assertThat(schemas)
                .isNotEmpty()
                .allSatisfy(schema -> assertThat(schema.findValues("$ref")).isEmpty());
        assertThat(schemas)
                .extracting(schema -> schema.path("$id").asString())
                .doesNotHaveDuplicates()
                .contains("urn:charter:ignitionrag:tools:get_agent:input");
        SchemaCheck getAgent = new SchemaCheck(json("ignitionrag/tools/get_agent/input.schema.json"));
        assertThat(getAgent.problems(Json.object()))
                .extracting(SchemaProblem::path)
                .containsExactly("agentId");
    }

    @Test
    void eachOpenApiIsOneValidDocument() {
        for (CatalogueContract catalogue : CATALOGUES) {
            JsonNode document = json(catalogue.name() + "/openapi.json");
            assertThat(document.findValuesAsString("$ref"))
                    .isNotEmpty()
                    .allMatch(ref -> ref.startsWith("#/")
                            && !document.at(ref.substring(1)).isMissingNode());
            SwaggerParseResult parsed = new OpenAPIV3Parser().readContents(document.toString());
            assertThat(parsed.getMessages()).isEmpty();
        }
    }

    private static JsonNode json(String path) {
        return Json.MAPPER.readTree(FILES.get(path));
    }
}
