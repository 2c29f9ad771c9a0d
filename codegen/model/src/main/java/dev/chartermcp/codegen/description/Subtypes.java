package dev.chartermcp.codegen.description;

import static dev.chartermcp.codegen.source.Source.empty;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Reference;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Spells out what a discriminator implies. A parent gains an alternative for each of its children, each alternative says
 * which values select it, and a child inherits its parent without those alternatives, which would include itself.
 */
public final class Subtypes {
    /** On an alternative: the {@code property} that selects it, its {@code values}, and whether these are only {@code implied} by its name. */
    public static final String SELECTED_BY = "x-selected-by";

    /** On a schema whose alternatives are its children, and were not written. */
    public static final String PARENT = "x-parent";

    private static final List<String> CHOICE = List.of("discriminator", "oneOf", "anyOf");

    private final References references;
    private final Parts parts;
    private final Source root;
    private final IdentityHashMap<Source, Source> bases = new IdentityHashMap<>();
    private final IdentityHashMap<Source, Source> ownersOfBases = new IdentityHashMap<>();
    private @Nullable IdentityHashMap<Source, List<Member>> children;

    /** A schema, with a reference to it and the name that selects it by default. */
    private record Member(String name, Source reference, Source schema) {
        @SuppressWarnings("ReferenceEquality") // Two schemas that read the same are still two.
        boolean is(Source other) {
            return schema == other;
        }
    }

    /** {@code root} is the description's first file, as it was written. */
    Subtypes(References references, Source root) {
        this.references = references;
        this.root = root;
        parts = new Parts(references);
    }

    Source spelledOut(Source written) {
        Source itself = ownersOfBases.getOrDefault(written, written);
        Source schema = written.changing(
                "allOf",
                members -> members.map(member -> {
                    Source parent = target(member);
                    return member.isReference() && isChild(itself, parent) ? base(parent) : member;
                }));
        if (propertyOf(schema).isEmpty()) {
            return schema;
        }
        List<Member> mapped = mapped(schema);
        if (!alternativesOf(schema).isEmpty()) {
            UnaryOperator<Source> selected = all -> all.map(alternative -> alternative.isReference()
                    ? selected(alternative, member(nameIn(alternative), alternative), schema, mapped)
                    : alternative);
            return schema.changing("oneOf", selected).changing("anyOf", selected);
        }
        return withChildren(schema, itself, mapped);
    }

    private Source withChildren(Source parent, Source itself, List<Member> mapped) {
        List<Source> alternatives = new ArrayList<>();
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Member child : subtypesOf(itself)) {
            // Its own children are alternatives beside it.
            Source plain =
                    alternativesOf(child.schema()).isEmpty() && child.schema().has("discriminator")
                            ? base(child.schema())
                            : child.reference();
            Source alternative = selected(
                    empty(plain).with("allOf", Source.array(List.of(plain), plain.at())), child, parent, mapped);
            alternative.get(SELECTED_BY).get("values").elements().forEach(value -> taken.add(value.text()));
            alternatives.add(alternative);
        }
        if (alternatives.isEmpty()) {
            return parent;
        }
        List<String> own = new ArrayList<>(ownValues(parent, itself, mapped));
        own.removeIf(taken::contains);
        if (!own.isEmpty()) {
            alternatives.add(selectedBy(empty(parent), parent, own, /* implied= */ false));
        }
        Source fallback = parent.get("discriminator").get("defaultMapping");
        if (fallback.exists()) {
            alternatives.add(reference(fallback));
        }
        return parent.with("anyOf", Source.array(alternatives, parent.at()))
                .with(PARENT, Source.of(BooleanNode.TRUE, parent.at()));
    }

    /** The values for which a parent may stand by itself. */
    private List<String> ownValues(Source parent, Source itself, List<Member> mapped) {
        Source listed = target(parent.get("properties").get(propertyOf(parent))).get("enum");
        if (listed.exists()) {
            return listed.texts();
        }
        return (mapped.isEmpty() ? components() : mapped)
                .stream().filter(member -> member.is(itself)).map(Member::name).toList();
    }

    private static Source selected(Source alternative, Member member, Source owner, List<Member> mapped) {
        List<String> values = Stream.concat(
                        mapped.stream().filter(each -> each.is(member.schema())).map(Member::name),
                        Stream.of("x-discriminator-value", "x-ms-discriminator-value")
                                .map(key -> member.schema().get(key).text()))
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
        if (!values.isEmpty()) {
            return selectedBy(alternative, owner, values, /* implied= */ false);
        }
        return alternativesOf(member.schema()).isEmpty()
                ? selectedBy(alternative, owner, List.of(member.name()), /* implied= */ true)
                : alternative;
    }

    private static Source selectedBy(Source alternative, Source owner, List<String> values, boolean implied) {
        ObjectNode selection = Json.object().put("property", propertyOf(owner)).put("implied", implied);
        values.forEach(selection.putArray("values")::add);
        return alternative.with(SELECTED_BY, Source.of(selection, alternative.at()));
    }

    private boolean isChild(Source schema, Source parent) {
        if (alternativesOf(parent).isEmpty()) {
            return !propertyOf(parent).isEmpty() && subtypesOf(parent).stream().anyMatch(child -> child.is(schema));
        }
        return alternativesOf(parent).stream()
                .map(alternative -> member("", alternative))
                .anyMatch(listed -> listed.is(schema)
                        || descendantsOf(schema).stream().anyMatch(child -> child.is(listed.schema())));
    }

    private Source base(Source parent) {
        return bases.computeIfAbsent(parent, same -> {
            Source base = parent.keeping((keyword, value) -> !CHOICE.contains(keyword));
            ownersOfBases.put(base, parent);
            return base;
        });
    }

    /** Those that its mapping names, and those that inherit from it. */
    private List<Member> subtypesOf(Source parent) {
        Set<Source> seen = Sets.newIdentityHashSet();
        seen.add(parent);
        return Stream.concat(mapped(parent).stream(), descendantsOf(parent).stream())
                .filter(member -> seen.add(member.schema()))
                .toList();
    }

    private List<Member> descendantsOf(Source parent) {
        List<Member> all = new ArrayList<>(childrenOf(parent));
        Set<Source> seen = Sets.newIdentityHashSet();
        for (int i = 0; i < all.size(); i++) {
            if (seen.add(all.get(i).schema())) {
                all.addAll(childrenOf(all.get(i).schema()));
            }
        }
        return all;
    }

    private List<Member> childrenOf(Source parent) {
        if (children == null) {
            children = new IdentityHashMap<>();
            for (Member component : components()) {
                for (Source member : component.schema().get("allOf").elements()) {
                    children.computeIfAbsent(target(member), unused -> new ArrayList<>())
                            .add(component);
                }
            }
        }
        return children.getOrDefault(parent, List.of());
    }

    private List<Member> components() {
        Source schemas = parts.followed(
                root.has("swagger")
                        ? root.get("definitions")
                        : parts.followed(root.get("components")).get("schemas"));
        return schemas.fields().keySet().stream()
                .map(name -> member(name, component(name)))
                .toList();
    }

    private List<Member> mapped(Source schema) {
        return schema.get("discriminator").get("mapping").fields().entrySet().stream()
                .map(entry -> member(entry.getKey(), reference(entry.getValue())))
                .toList();
    }

    /** A mapping gives a reference, or the name of a component. */
    private Source reference(Source mapping) {
        return mapping.text().matches("(?i).*([#/].*|\\.(json|ya?ml))")
                ? empty(mapping).with("$ref", mapping)
                : component(mapping.text());
    }

    private Source component(String name) {
        return empty(root)
                .with(
                        "$ref",
                        (root.has("swagger") ? "#/definitions/" : "#/components/schemas/")
                                + name.replace("~", "~0").replace("/", "~1").replace("%", "%25"));
    }

    private Member member(String name, Source reference) {
        return new Member(name, reference, target(reference));
    }

    private Source target(Source schema) {
        return references.follow(schema, new Findings()).orElse(schema);
    }

    private static String nameIn(Source reference) {
        Reference named = Reference.of(reference.get("$ref"));
        return named.steps().isEmpty()
                ? FilenameUtils.getBaseName(Diagnostic.oneLine(named.file()))
                : named.steps().get(named.steps().size() - 1);
    }

    /** Swagger gives the name alone. */
    private static String propertyOf(Source schema) {
        Source discriminator = schema.get("discriminator");
        return (discriminator.has("propertyName") ? discriminator.get("propertyName") : discriminator).text();
    }

    private static List<Source> alternativesOf(Source schema) {
        return schema.get(schema.has("oneOf") ? "oneOf" : "anyOf").elements();
    }
}
