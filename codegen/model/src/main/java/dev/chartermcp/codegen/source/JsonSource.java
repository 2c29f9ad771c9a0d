package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.common.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** Builds a {@link Source} from Jackson's tokens. */
record JsonSource(Path file, JsonParser parser, Findings findings) {
    private static final Pattern VAST = Pattern.compile("[eE][-+]?\\d{4}");

    static Source read(Path file, byte[] content, Findings findings) {
        try (JsonParser parser = Json.MAPPER.createParser(content)) {
            return new JsonSource(file, parser, findings).document();
        } catch (JacksonException e) {
            // What follows these openings names Jackson's own settings, which the reader cannot change.
            String problem =
                    e.getOriginalMessage().replaceAll("(?s)( \\(start marker| \\(not recog|: enable |, from `).*", "");
            throw new MalformedException(
                    at(file, e.getLocation()), "Not valid JSON: " + problem + (problem.endsWith("?") ? "" : "."));
        }
    }

    private Source document() {
        if (parser.nextToken() == null) {
            throw new MalformedException(Location.startOf(file), "The file is empty.");
        }
        Source root = value(here(), 0);
        if (parser.nextToken() != null) {
            throw new MalformedException(here(), "Not valid JSON: more follows the end of the document.");
        }
        return root;
    }

    private Source value(Location at, int depth) {
        SourceFiles.checkDepth(depth, at);
        if (parser.isExpectedStartObjectToken()) {
            Map<String, Source> fields = new LinkedHashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                Location key = here();
                parser.nextToken();
                SourceFiles.putOnce(fields, name, value(key, depth + 1), findings);
            }
            return Source.object(fields, at);
        }
        if (parser.isExpectedStartArrayToken()) {
            List<Source> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(value(here(), depth + 1));
            }
            return Source.array(elements, at);
        }
        if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)
                && VAST.matcher(parser.getString()).find()) {
            throw new MalformedException(at, "A number's exponent has at most three digits.");
        }
        return Source.scalar(parser.readValueAsTree(), at);
    }

    private Location here() {
        return at(file, parser.currentTokenLocation());
    }

    private static Location at(Path file, @Nullable TokenStreamLocation place) {
        return place == null
                ? Location.startOf(file)
                : new Location(file, Math.max(1, place.getLineNr()), Math.max(1, place.getColumnNr()));
    }
}
