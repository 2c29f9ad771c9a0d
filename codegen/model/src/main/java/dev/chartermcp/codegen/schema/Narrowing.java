package dev.chartermcp.codegen.schema;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The schema of what a {@link Selection} keeps of one value in a result.
 *
 * @param written what the tool's own output schema says of the value. Its words and marks hold
 * @param replied what the operation says of it, for wherever the tool says nothing
 */
public record Narrowing(List<Schema> written, List<Schema> replied) {
    private static final List<String> NOTES = List.of("description", Marks.SECRET, Marks.MODES, Marks.PAGEABLE);

    /** {@code owner} names and places the result if neither side describes the value. */
    public Schema to(Selection selection, Schema owner) {
        Schema first = Stream.concat(written.stream(), replied.stream())
                .findFirst()
                .orElse(Schema.anyJson(owner.name(), owner.at()));
        Schema kept;
        if (written.stream().anyMatch(Narrowing::describes) || replied.isEmpty()) {
            kept = written.isEmpty() ? first : narrowed(written, selection, first);
        } else {
            kept = Direction.requiringNothing(Secrets.forResult(narrowed(replied, selection, first)));
        }
        return written.isEmpty()
                ? kept
                : kept.edit(keywords -> written.forEach(
                        own -> keywords.setAll(own.keywords().deepCopy().retain(NOTES))));
    }

    private static boolean describes(Schema schema) {
        return !schema.parts().isEmpty()
                || (schema.keywords().has("type") && !schema.is("object") && !schema.is("array"));
    }

    private Schema narrowed(List<Schema> described, Selection selection, Schema first) {
        if (selection.keepsAll()) {
            return Unions.anyOf(described);
        }
        Candidates own = Candidates.of(written.stream());
        Candidates reply = Candidates.of(replied.stream());
        List<Schema> forms = Candidates.of(described.stream()).all();
        ObjectNode keywords = described.get(0).keywords().deepCopy().retain(NOTES);
        if (forms.stream()
                .allMatch(form -> form.parts().isEmpty() && !form.keywords().has("type"))) {
            return new Schema(first.name(), first.at(), keywords.put(Marks.ANY_JSON, true), Map.of());
        }
        if (forms.stream().allMatch(form -> form.keywords().has("type"))) {
            List<String> types = forms.stream()
                    .flatMap(form -> form.names("type").stream())
                    .distinct()
                    .toList();
            keywords.set("type", Json.MAPPER.valueToTree(types.size() == 1 ? types.get(0) : types));
        }
        selection.fields().keySet().stream()
                .filter(name -> forms.stream().allMatch(form -> form.requires(name)))
                .forEach(name -> keywords.withArrayProperty("required").add(name));
        Schema narrowed = new Schema(first.name(), first.at(), keywords, Map.of());
        if (forms.stream().anyMatch(form -> form.has(Applicator.ITEMS))) {
            Schema item = new Narrowing(own.items(), reply.items()).to(selection, first);
            narrowed = narrowed.with(Applicator.ITEMS, Map.of(Schema.ONLY, item));
        }
        if (forms.stream().allMatch(form -> form.is("array") || Unions.isNull(form))) {
            return narrowed;
        }
        Map<String, Schema> properties = new LinkedHashMap<>();
        selection
                .fields()
                .forEach((name, within) ->
                        properties.put(name, new Narrowing(own.field(name), reply.field(name)).to(within, first)));
        return narrowed.with(Applicator.PROPERTIES, properties);
    }
}
