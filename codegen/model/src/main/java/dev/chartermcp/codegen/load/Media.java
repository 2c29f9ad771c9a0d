package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code content} of a body, a reply or a parameter: a schema for each media type. */
final class Media {
    /** It becomes a header's value. */
    private static final Pattern TYPE = Pattern.compile("[\\w*.+-]+/[\\w*!#$&^.+-]+ *(;[ -~]*)?");

    private Media() {}

    static boolean isWellFormed(String type) {
        return TYPE.matcher(type).matches();
    }

    /**
     * The first JSON type says what the value is. Of the types that share its schema, the plainest is taken: a JSON
     * Patch is a list of steps, so it cannot be what an object that is also a merge patch describes.
     */
    static Optional<String> jsonType(Source content) {
        List<String> types = content.fields().keySet().stream()
                .filter(type -> isWellFormed(type) && OperationContract.isJson(type))
                .toList();
        return types.stream()
                .filter(type -> content.get(type)
                        .get("schema")
                        .value()
                        .equals(content.get(types.get(0)).get("schema").value()))
                .min(Comparator.comparingInt(Media::oddness));
    }

    /** Any JSON, if {@code media} has no schema. */
    static Schema schema(Source media, String name, Resolver resolver) {
        return media.has("schema")
                ? resolver.resolve(media.get("schema"), Names.type(name))
                : Schema.anyJson(name, media.at());
    }

    private static int oddness(String type) {
        return switch (MediaTypes.essenceOf(type)) {
            case "application/json" -> type.contains(";") ? 1 : 0;
            case OperationContract.MERGE_PATCH -> 2;
            case "application/json-patch+json" -> 4;
            default -> type.contains("*") ? 5 : 3;
        };
    }
}
