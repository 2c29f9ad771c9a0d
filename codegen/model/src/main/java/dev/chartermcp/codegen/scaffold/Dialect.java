package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.description.Subtypes;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.DescriptionResolver;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.spi.contract.Marks;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a schema from any description in the terms that contracts use, for requests or for replies. */
final class Dialect {
    private static final Predicate<Schema> HAS_READ_ONLY = hasProperty("readOnly");
    private static final Predicate<Schema> HAS_WRITE_ONLY = hasProperty("writeOnly");

    private final boolean isReply;
    private final Consumer<Diagnostic> notes;
    private final IdentityHashMap<Schema, Schema> values = new IdentityHashMap<>();

    private Dialect(boolean isReply, Consumer<Diagnostic> notes) {
        this.isReply = isReply;
        this.notes = notes;
    }

    static Dialect ofRequests(Consumer<Diagnostic> notes) {
        return new Dialect(/* isReply= */ false, notes);
    }

    static Dialect ofReplies(Consumer<Diagnostic> notes) {
        return new Dialect(/* isReply= */ true, notes);
    }

    /** For a schema that stands for a whole value, where a condition need not say what type it is. */
    Schema value(Schema foreign) {
        Schema value = values.get(foreign);
        if (value == null) {
            value = typed(condition(isReply ? foreign : Alternatives.byType(foreign)));
            values.put(foreign, value);
        }
        return value;
    }

    /** With one type or, in a request, a choice among types. Anything else is any JSON. */
    private Schema typed(Schema schema) {
        if (schema.is("array") && !schema.has(Applicator.ITEMS)) {
            return schema.with(Applicator.ITEMS, Map.of(Schema.ONLY, Schema.anyJson(schema.name(), schema.at())));
        }
        if (schema.types().size() == 1) {
            return schema;
        }
        if (!isReply && schema.has(Applicator.ANY_OF) && !schema.keywords().has("type")) {
            Schema union = schema.mapParts(
                    (applicator, part) -> applicator == Applicator.ANY_OF && !Unions.isNull(part) ? typed(part) : part);
            if (Unions.alternativesOf(union).stream().noneMatch(each -> each.marked(Marks.ANY_JSON))) {
                return union;
            }
        }
        return schema.edit(keywords -> keywords.put(Marks.ANY_JSON, true).remove("type"));
    }

    private Schema condition(Schema foreign) {
        Schema whole = Alternatives.withoutNull(foreign);
        if (whole.isUnresolved()) {
            return standIn(whole);
        }
        Schema upgraded = Keywords.upgraded(isReply ? whole : Alternatives.selected(whole), notes);
        Schema directed = isReply
                ? upgraded.notRequiring(property -> property.marked("writeOnly"))
                : upgraded.without(property -> property.marked("readOnly"));
        Schema schema = directed.named(upgraded.name() + suffix(whole))
                .keeping(applicator -> applicator != Applicator.PROPERTIES || upgraded.is("object"))
                .keeping(applicator -> applicator.form() != Applicator.Form.LIST
                        || !upgraded.all(applicator).isEmpty())
                .mapParts((applicator, part) -> Applicator.STRUCTURAL.contains(applicator)
                        ? value(part)
                        : condition(isReply ? part : Alternatives.byType(part)));
        Schema marked = withSecretsMarked(schema, upgraded);
        boolean hasConditions =
                !Applicator.STRUCTURAL.containsAll(marked.parts().keySet());
        Schema result = withOpennessSaid(hasConditions ? withAlternatives(marked, whole) : marked, whole);
        return result.keywords().has("default")
                        && !Values.problems(Direction.strict(result), result.get("default"))
                                .isEmpty()
                ? result.edit(keywords -> keywords.remove("default"))
                : result;
    }

    /** Where a schema was cut, a request still says what belongs there, if that is known. */
    private Schema standIn(Schema cut) {
        ObjectNode keywords = cut.keywords().deepCopy().retain("description", "nullable");
        if (!isReply && cut.keywords().has(DescriptionResolver.REPEATS)) {
            String note = cut.get(DescriptionResolver.REPEATS).asString();
            keywords.put("type", "object").put("description", (cut.description() + " " + note).strip());
        }
        return Keywords.upgraded(new Schema(cut.name(), cut.at(), keywords, Map.of()), notes);
    }

    private Schema withAlternatives(Schema schema, Schema foreign) {
        boolean nullable = foreign.marked("nullable") || schema.nullable();
        Schema union = Alternatives.overlapping(schema, isReply || nullable);
        Optional<String> discriminator = Unions.alternativesOf(foreign).stream()
                .filter(child -> foreign.marked(Subtypes.PARENT))
                .map(child -> child.get(Subtypes.SELECTED_BY).path("property").asString(""))
                .findFirst();
        if (discriminator.isEmpty() && nullable) {
            union = Alternatives.orNull(union);
        }
        if (discriminator.isEmpty() && (isReply || !union.has(Applicator.PROPERTIES))) {
            return union;
        }
        Schema object = Alternatives.withAllProperties(union)
                .mapParts((applicator, part) -> applicator == Applicator.PROPERTIES ? typed(part) : part)
                .edit(keywords -> keywords.putIfAbsent("type", keywords.stringNode("object")));
        if (isReply) {
            // A reply is open, so it needs its children for their fields and their secrets alone.
            return Unions.alternativesOf(object).stream().anyMatch(Secrets::anyIn)
                    ? object
                    : object.keeping(applicator -> applicator != Applicator.ANY_OF);
        }
        Schema open = Alternatives.withOpenConditions(object);
        return discriminator.isPresent() && !open.has(Applicator.IF)
                ? Alternatives.asCondition(open, discriminator.get())
                : open;
    }

    /** A contract closes an object that lists properties, so one that does not list all must say that it is open. */
    private Schema withOpennessSaid(Schema schema, Schema foreign) {
        if (!schema.has(Applicator.PROPERTIES) || schema.has(Applicator.ADDITIONAL_PROPERTIES)) {
            return schema;
        }
        Set<String> listed = schema.properties().keySet();
        boolean listsAll = !listed.isEmpty()
                && listed.containsAll(schema.names("required"))
                && Alternatives.conditionsOf(foreign)
                        .noneMatch(condition -> condition.isUnresolved()
                                || condition.marked("additionalProperties")
                                || condition.has(Applicator.ADDITIONAL_PROPERTIES))
                && Alternatives.conditionsOf(schema)
                        .allMatch(condition -> listed.containsAll(condition.names("required"))
                                && listed.containsAll(condition.properties().keySet()));
        return listsAll ? schema : schema.edit(keywords -> keywords.put("additionalProperties", true));
    }

    /** An object with a property that belongs to the other direction, at any depth, is another shape in this one. */
    private String suffix(Schema schema) {
        return !schema.anyPart(isReply ? HAS_WRITE_ONLY : HAS_READ_ONLY) ? "" : isReply ? "Reply" : "Request";
    }

    private static Predicate<Schema> hasProperty(String mark) {
        return schema -> schema.has(Applicator.PROPERTIES)
                && schema.properties().values().stream().anyMatch(property -> property.marked(mark));
    }

    /** A write-only property is marked, not left out: replies are open, so one that the backend sent would pass. */
    private Schema withSecretsMarked(Schema object, Schema foreign) {
        if (!object.has(Applicator.PROPERTIES)) {
            return object;
        }
        Map<String, Schema> properties = new LinkedHashMap<>(object.properties());
        Set<String> siblings = foreign.properties().keySet();
        foreign.properties().forEach((name, written) -> {
            if (isReply
                    ? SecretFields.isSecretInReply(name, written, siblings)
                    : SecretFields.isCredential(name, written, siblings)) {
                properties.computeIfPresent(name, (same, property) -> Secrets.marked(property));
            }
        });
        return object.with(Applicator.PROPERTIES, properties);
    }
}
