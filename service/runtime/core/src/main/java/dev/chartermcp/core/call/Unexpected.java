package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.core.call.Misfits.Misfit;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Moves what breaks a tool's output schema to a field of its own, so that the data arrives and clients accept the result. */
final class Unexpected {
    private static final int MAX_DETAILS_LENGTH = 8_000;

    private final JsonNode output;
    private final SecretNames secrets;

    /** A field that is limited to modes counts as a secret here, whatever the mode. */
    Unexpected(JsonNode output, @Nullable Operation operation) {
        this.output = output;
        List<JsonNode> schemas = new ArrayList<>(operation == null ? List.of() : ReplySecrets.schemasOf(operation));
        schemas.add(output);
        secrets = new SecretNames(
                schemas,
                operation == null ? List.of() : operation.secretNames(),
                schema -> Marks.isSecret(schema) || schema.has(Marks.MODES));
    }

    boolean hasSecrets() {
        return !secrets.isEmpty();
    }

    /** A result that has {@code reply} and nothing else. */
    ObjectNode holding(JsonNode reply) {
        ObjectNode result = Json.object();
        return result.set(
                AddedFields.nameFor(Marks.UNEXPECTED_FIELD, output, result),
                Json.object().set("", secrets.salvage(reply, List.of(output))));
    }

    /**
     * Makes {@code result} fit, in place if it can. If it lacks what its schema requires at the top, no result can be made of
     * it, and the tool error has the data.
     */
    JsonNode moveFrom(JsonNode result, SchemaCheck check, SchemaProblem first) {
        List<Misfit> misfits = result.isObject() ? Misfits.in(result, output) : null;

        if (misfits != null) {
            ObjectNode moved = Json.object();
            for (Misfit misfit : misfits) {
                moved.set(misfit.pointer(), secrets.salvage(misfit.value(), List.of(misfit.schema())));
            }
            String field = AddedFields.nameFor(Marks.UNEXPECTED_FIELD, output, result);
            Misfits.remove(misfits);
            if (check.problems(result.asObject().set(field, moved)).isEmpty()) {
                return result;
            }
        }
        ObjectNode alone = holding(result);
        if (check.problems(alone).isEmpty()) {
            return alone;
        }
        String problem = first.message();
        throw badReply(
                "does not match the contract: " + Strings.CS.removeEnd(problem, "."),
                alone.iterator().next().get(""));
    }

    /** {@code how} completes the sentence "The backend's reply …", and {@code reply} is fit to show. */
    static ToolException badReply(String how, JsonNode reply) {
        ToolException bare = BackendException.badReply(how);
        String text = reply.isString() ? reply.stringValue() : reply.toString();
        JsonNode shown = text.length() <= MAX_DETAILS_LENGTH
                ? reply
                : StringNode.valueOf(Shortened.to(MAX_DETAILS_LENGTH, text));
        return new ToolException(
                bare.code(),
                requireNonNull(bare.getMessage()),
                bare.hint(),
                Json.object().set("reply", shown));
    }
}
