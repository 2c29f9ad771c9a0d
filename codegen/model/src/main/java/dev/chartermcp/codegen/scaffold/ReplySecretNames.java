package dev.chartermcp.codegen.scaffold;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds the secrets in a reply that its schema cannot mark: the schema is recursive or too large to write out, or only an example shows them.
 */
final class ReplySecretNames {
    private static final Predicate<Schema> LOSES_PARTS = ReplySecretNames::losesParts;

    private final References references;
    private final Resolver shallow;
    private final UnaryOperator<Source> reading;
    private final IdentityHashMap<Source, Region> regions = new IdentityHashMap<>();

    /** A reply or the target of a reference: the secrets that it names itself, and the targets of its own references. */
    private record Region(Set<String> names, List<Source> targets) {}

    /** {@code reading} gives a level of a schema as the description's resolver sees it. */
    ReplySecretNames(References references, UnaryOperator<Source> reading) {
        this.references = references;
        this.reading = reading;
        shallow = new Resolver(references, new Findings(), schema -> withNoProperties(reading.apply(schema)));
    }

    /** Empty if the marks in the reply's schema can say it all. */
    List<String> of(OperationContract foreign) {
        Map<String, Source> all = foreign.source().get("responses").fields();
        boolean numbered = all.keySet().stream().anyMatch(code -> code.startsWith("2"));
        List<Source> replies = all.entrySet().stream()
                .filter(reply -> numbered
                        ? reply.getKey().startsWith("2")
                        : reply.getKey().equals("default"))
                .flatMap(reply -> references.follow(reply.getValue()).stream())
                .toList();
        Set<String> names = new TreeSet<>();
        replies.stream().flatMap(this::examplesOf).forEach(example -> addSecretsIn(example, names));
        if (!names.isEmpty()) {
            Schema.everyPartOf(foreign.replySchemas())
                    .forEach(part -> names.removeAll(part.properties().keySet()));
        }
        if (foreign.replySchemas().anyMatch(reply -> reply.anyPart(LOSES_PARTS))) {
            names.addAll(inSchemas(replies));
        }
        return List.copyOf(names);
    }

    private Stream<Source> examplesOf(Source reply) {
        return reply.get("content").fields().values().stream()
                .flatMap(media -> Stream.concat(
                        Stream.of(media.get("example")),
                        media.get("examples").fields().values().stream()
                                .flatMap(example -> references.follow(example).stream())));
    }

    private static void addSecretsIn(Source example, Set<String> names) {
        example.fields().forEach((name, field) -> {
            if (field.value().isString() && SecretFields.isCredentialName(name)) {
                names.add(name);
            }
            addSecretsIn(field, names);
        });
        example.elements().forEach(element -> addSecretsIn(element, names));
    }

    /** Each reference is followed once, so neither a cycle nor size stops this. */
    private Set<String> inSchemas(List<Source> replies) {
        Set<String> names = new HashSet<>();
        Set<Source> seen = Sets.newIdentityHashSet();
        Deque<Source> waiting = new ArrayDeque<>(replies);
        while (!waiting.isEmpty()) {
            Source source = waiting.remove();
            if (seen.add(source)) {
                Region region = regions.computeIfAbsent(source, this::region);
                names.addAll(region.names());
                waiting.addAll(region.targets());
            }
        }
        return names;
    }

    private Region region(Source root) {
        Region region = new Region(new HashSet<>(), new ArrayList<>());
        Set<Source> seen = Sets.newIdentityHashSet();
        Deque<Source> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            Source written = waiting.remove();
            if (written.value().isContainer() && seen.add(written)) {
                Source source = reading.apply(written);
                region.names().addAll(secretProperties(source));
                waiting.addAll(source.elements());
                source.fields().forEach((key, field) -> {
                    switch (key) {
                        case "$ref" ->
                            references
                                    .target(field)
                                    .ifPresent(target -> region.targets().add(target.source()));
                        case "properties" -> waiting.addAll(field.fields().values());
                        case "example", "examples", "default", "headers", "links" -> {}
                        default -> {
                            if (!key.startsWith("x-")) {
                                waiting.add(field);
                            }
                        }
                    }
                });
            }
        }
        return region;
    }

    private static boolean losesParts(Schema schema) {
        return schema.isUnresolved()
                || (schema.has(Applicator.PROPERTIES) && schema.types().size() > 1)
                || (schema.has(Applicator.ONE_OF) && schema.has(Applicator.ANY_OF));
    }

    /** Whether a property is secret does not depend on the properties within it. */
    private static Source withNoProperties(Source schema) {
        Map<String, Source> fields = new LinkedHashMap<>(schema.fields());
        fields.computeIfPresent("properties", (key, properties) -> properties.keeping((name, value) -> false));
        return new Source(schema.value(), schema.at(), fields, List.of());
    }

    private List<String> secretProperties(Source schema) {
        Map<String, Source> properties = schema.get("properties").fields();
        return properties.entrySet().stream()
                .filter(property -> SecretFields.isSecretInReply(
                        property.getKey(), shallow.resolve(property.getValue(), "Property"), properties.keySet()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
