package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;

/** Checks that an operation's reply can be made into the result that the tool promises. */
record ResultBinding(ToolContract tool, Binding binding, OperationContract operation, Findings findings) {
    void check() {
        Schema output = tool.output();
        Optional<Schema> reply = operation.resultSchema();
        Optional<String> obstacle = operation.needsHandler();
        if (obstacle.isPresent()) {
            report(
                    Rule.BINDING,
                    "%s %s.".formatted(operation.id(), obstacle.get()),
                    "Remove backend, and write a handler.");
        } else if (output == null && (!operation.answersJson() || operation.leavesReplyOpen())) {
            Stream.of("wrap", "copy", "constants")
                    .map(tool.source().get("backend")::get)
                    .filter(Source::exists)
                    .forEach(key -> findings.add(
                            key.at(),
                            Rule.BINDING,
                            "This shapes a structured result, but the tool has no outputSchema.",
                            "Remove it: the reply becomes content blocks as it is."));
        } else if (operation
                .result()
                .map(Reply::mediaType)
                .filter(type -> !OperationContract.isJson(type))
                .isPresent()) {
            report(
                    Rule.BINDING,
                    "%s answers %s, which no outputSchema can describe."
                            .formatted(
                                    operation.id(),
                                    operation.result().orElseThrow().mediaType()),
                    "Remove outputSchema, and the reply becomes content blocks.");
        } else if (output == null) {
            report(
                    Rule.BINDING,
                    "A bound tool needs an outputSchema, unless its reply may be text or bytes.",
                    "Describe the reply, best by a $ref to its schema.");
        } else if (binding.wrap() == null
                && reply.filter(schema -> !schema.types().isEmpty() && !schema.is("object"))
                        .isPresent()) {
            report(
                    Rule.BINDING,
                    "The reply of %s is not an object, and a result must be.".formatted(operation.id()),
                    "Name the property that holds it in backend.wrap.");
        } else if (!output.isUnresolved()) {
            checkProperties(output, reply);
        }
    }

    private void checkProperties(Schema output, Optional<Schema> reply) {
        Map<String, Schema> replied = reply.map(Schema::properties).orElse(Map.of());
        Map<String, Schema> supplied = new HashMap<>(binding.wrap() == null ? replied : Map.of());
        Source backend = tool.source().get("backend");
        if (binding.wrap() != null
                && findings.requireKnown(
                        backend.get("wrap").at(),
                        "result property",
                        binding.wrap(),
                        output.properties().keySet())) {
            reply.ifPresent(schema -> supplied.put(binding.wrap(), schema));
        }
        Map<String, Schema> copyable = new HashMap<>(tool.input().properties());
        copyable.putAll(replied);
        reply.ifPresent(schema -> addPointers(schema, JsonPointer.empty(), copyable));
        binding.copy().forEach((property, from) -> {
            findings.requireKnown(
                    backend.get("copy").get(property).at(), "reply property or argument", from, copyable.keySet());
            supplied.put(property, copyable.getOrDefault(from, Schema.anyJson(from, backend.at())));
        });
        binding.constants()
                .forEach((property, value) -> supplied.put(property, Schema.anyJson(property, backend.at())));

        boolean replyIsDescribed = binding.wrap() != null
                || reply.map(schema -> schema.has(Applicator.PROPERTIES)).orElse(true);
        output.properties().forEach((name, promised) -> {
            Schema given = supplied.get(name);
            if (given == null && output.requires(name) && replyIsDescribed) {
                report(
                        Rule.BINDING_TYPE,
                        "The result requires \"%s\", which %s does not return.".formatted(name, operation.id()),
                        "Fill it in backend.copy or backend.constants, or make it optional.");
            } else if (given != null && isSecretInReply(name, given) && !promised.marked(Marks.SECRET)) {
                report(
                        Rule.MARK,
                        "The result has \"%s\", which is secret in the reply of %s and so never arrives."
                                .formatted(name, operation.id()),
                        "Mark it x-secret in both, or in neither.");
            } else if (given != null && !given.types().isEmpty() && !given.hasTypeWithin(promised)) {
                report(
                        Rule.BINDING_TYPE,
                        "The result's \"%s\" is of type %s, but %s returns %s."
                                .formatted(name, promised.typeName(), operation.id(), given.typeName()),
                        "Make the two agree, best by a $ref to one definition.");
            }
        });
    }

    /** A value that is copied from an argument does not come through the reply. */
    private boolean isSecretInReply(String property, Schema given) {
        return given.marked(Marks.SECRET)
                && !tool.input().properties().containsKey(binding.copy().getOrDefault(property, ""));
    }

    private static void addPointers(Schema schema, JsonPointer place, Map<String, Schema> byPointer) {
        schema.properties().forEach((name, property) -> {
            JsonPointer inner = place.appendProperty(name);
            byPointer.put(inner.toString(), property);
            addPointers(property, inner, byPointer);
        });
    }

    private void report(Rule rule, String message, String hint) {
        findings.add(tool.source().get("backend").at(), rule, message, hint);
    }
}
