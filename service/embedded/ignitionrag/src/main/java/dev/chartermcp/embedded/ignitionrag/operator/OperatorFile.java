package dev.chartermcp.embedded.ignitionrag.operator;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.chartermcp.api.ignitionrag.model.McpCatalogEntry;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.embedded.BackendFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The models, suggested MCP servers and databases in {@code resources.json}. A mistake in it stops the start. */
@Component
public final class OperatorFile {
    private static final String SETTING = "RESOURCES_FILE";

    /** {@code apiKeyEnv} names the variable that holds the key, so that the file holds no secret. */
    public record Model(
            String id,
            @Nullable String name,
            URI baseUrl,
            String model,
            @Nullable String apiKeyEnv) {}

    /** Without {@code organizationIds}, every organisation may read it. */
    public record Connector(
            String id,
            @Nullable String name,
            @Nullable String description,
            String path,
            @Nullable List<String> organizationIds) {}

    private record Contents(
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Model> llmConfigs,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<McpCatalogEntry> mcpCatalog,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Connector> dataConnectors) {}

    private final Path file;
    private final Contents contents;

    OperatorFile(Variables variables, BackendFolder folder) {
        Optional<Path> named = variables.text(SETTING).map(Path::of);
        file = named.orElse(folder.resolve("resources.json")).toAbsolutePath();
        JsonNode json = named.isPresent() || Files.exists(file) ? read(variables) : Json.object();
        contents = Json.MAPPER.treeToValue(json, Contents.class);
    }

    public List<Model> models() {
        return contents.llmConfigs();
    }

    public List<McpCatalogEntry> mcpCatalog() {
        return contents.mcpCatalog();
    }

    public List<Connector> connectors() {
        return contents.dataConnectors();
    }

    /** A path in the file is relative to the file. */
    public Path resolve(String path) {
        return file.resolveSibling(path);
    }

    private JsonNode read(Variables variables) {
        List<String> problems = new ArrayList<>();
        try {
            JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
            schema().problems(json).forEach(problem -> problems.add(problem.message()));
            json.forEachEntry((list, entries) -> problems.addAll(repeatedIds(list, entries)));
            if (problems.isEmpty()) {
                return json;
            }
        } catch (IOException unreadable) {
            problems.add("It cannot be read. Check " + SETTING + ".");
        } catch (JacksonException notJson) {
            problems.add(
                    "It is not valid JSON, at line " + notJson.getLocation().getLineNr() + ".");
        }
        problems.forEach(problem -> variables.problem(file + ": " + problem));
        return Json.object();
    }

    private static List<String> repeatedIds(String list, JsonNode entries) {
        Set<JsonNode> seen = new HashSet<>();
        return entries.findValues("id").stream()
                .filter(id -> !seen.add(id))
                .map(id -> "%s has the id %s twice.".formatted(list, id))
                .toList();
    }

    private static SchemaCheck schema() {
        return new SchemaCheck(Json.MAPPER.readTree(OperatorFile.class.getResourceAsStream("resources.schema.json")));
    }
}
