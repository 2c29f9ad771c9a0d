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
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the secrets in a reply that its schema cannot mark: the schema is recursive or too large to write out, or only an example shows them.
 */
final class ReplySecretNames {
    private final References references;
    private final Resolver shallow;
    private final IdentityHashMap<Source, List<String>> byProperties = new IdentityHashMap<>();

    ReplySecretNames(References references) {
        this.references = references;
        shallow = new Resolver(references, new Findings(), ReplySecretNames::withNoProperties);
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
        replies.stream()
                .flatMap(this::examplesOf)
                .flatMap(ReplySecretNames::inExample)
                .forEach(names::add);
        foreign.replySchemas()
                .flatMap(Schema::everyPart)
                .forEach(part -> names.removeAll(part.properties().keySet()));
        if (foreign.replySchemas().flatMap(Schema::everyPart).anyMatch(ReplySecretNames::losesParts)) {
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

    private static Stream<String> inExample(Source example) {
        Stream<String> own = example.fields().entrySet().stream()
                .filter(field -> field.getValue().value().isString() && SecretFields.isCredentialName(field.getKey()))
                .map(Map.Entry::getKey);
        return Stream.concat(
                own,
                Stream.concat(example.fields().values().stream(), example.elements().stream())
                        .flatMap(ReplySecretNames::inExample));
    }

    /** Each reference is followed once, so neither a cycle nor size stops this. */
    private Set<String> inSchemas(List<Source> replies) {
        Set<String> names = new HashSet<>();
        Set<Source> seen = Sets.newIdentityHashSet();
        Deque<Source> waiting = new ArrayDeque<>(replies);
        while (!waiting.isEmpty()) {
            Source source = waiting.remove();
            if (seen.add(source)) {
                names.addAll(byProperties.computeIfAbsent(source, this::secretProperties));
                within(source).forEach(waiting::add);
            }
        }
        return names;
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

    private Stream<Source> within(Source source) {
        return Stream.concat(
                source.elements().stream(),
                source.fields().entrySet().stream().flatMap(field -> switch (field.getKey()) {
                    case "$ref" -> references.target(field.getValue()).map(References.Target::source).stream();
                    case "properties" -> field.getValue().fields().values().stream();
                    case "example", "examples", "default", "headers", "links" -> Stream.<Source>empty();
                    default -> field.getKey().startsWith("x-") ? Stream.<Source>empty() : Stream.of(field.getValue());
                }));
    }
}
