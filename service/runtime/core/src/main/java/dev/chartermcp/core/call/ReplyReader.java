package dev.chartermcp.core.call;

import static dev.chartermcp.mcp.ToolResult.textBlock;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.CallSecrets;
import dev.chartermcp.core.backend.ReplyHeaders;
import dev.chartermcp.core.backend.SecretMask;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes a bound tool's result of a successful reply, whatever that turns out to be. */
final class ReplyReader {
    private static final int MAX_EXCERPT = 2_000;
    private static final int MIN_SECRET_NUMBER = 8;
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&#])([^=&?#<>\\s]+)=[^&#>\\s]*");

    private final Binding binding;
    private final Operation operation;
    private final @Nullable JsonNode output;
    private final ReplySecrets secrets;
    private final ReplyHeaders headers;
    private final Supplier<Unexpected> unexpected;

    /** The schema of the property that holds the reply; a missing node if there is none. */
    private final JsonNode wrapped;

    /** Whether the reply is asked for as a file, which stays as it is even if it is JSON. */
    private final boolean isFile;

    /** What stands for a reply that is not JSON, if it cannot be cleared of secrets or of what is not selected. */
    private final @Nullable JsonNode inPlaceOfText;

    private final boolean mayBeEmpty;
    private final boolean requiresData;

    ReplyReader(Tool tool, Binding binding, Operation operation) {
        this.binding = binding;
        this.operation = operation;
        JsonNode schema = tool.outputSchema();
        output = schema;
        JsonNode described = schema == null ? Json.object() : schema;
        secrets = new ReplySecrets(operation);
        inPlaceOfText =
                secrets.isEmpty() ? (binding.select().keepsAll() ? null : Selector.WITHHELD) : SecretNames.WITHHELD;
        headers = operation.method().equals("HEAD") ? ReplyHeaders.OF_A_HEAD : ReplyHeaders.BESIDE_A_BODY;
        unexpected = SingletonSupplier.of(() -> new Unexpected(described, operation));
        wrapped = binding.wrap() == null ? MissingNode.getInstance() : Schemas.property(described, binding.wrap());
        List<Operation.Reply> successes = operation.replies().stream()
                .filter(reply -> reply.status() < 300)
                .toList();
        isFile = schema == null
                && successes.stream()
                        .anyMatch(reply -> reply.mediaType() != null && !MediaTypes.isJson(reply.mediaType()));
        mayBeEmpty = successes.stream().anyMatch(reply -> reply.schema() == null);
        requiresData = described
                .path("required")
                .valueStream()
                .map(JsonNode::asString)
                .anyMatch(name -> !binding.constants().containsKey(name)
                        && !binding.copy().containsKey(name));
    }

    /** An object, or content blocks if the tool has no output schema and the reply is not JSON. */
    JsonNode read(BackendReply reply, BackendRequest request, ObjectNode arguments, CallSecrets credentials) {
        // Before the body is redacted, since a header may repeat a secret of it.
        ObjectNode shown = headers.in(reply);
        if (shown != null) {
            blank(shown, credentials.of(request, reply));
        }
        JsonNode body = isJson(reply) ? secrets.remove(reply.json()) : null;
        if (body == null
                && reply.isEmpty()
                && (!isFile || reply.status() != 200 || operation.method().equals("HEAD"))) {
            return result(objectOf(nothingIn(reply)), Json.object(), shown, arguments);
        }
        if (body == null && output == null) {
            return blocks(reply, shown, credentials);
        }
        if (body != null) {
            return result(objectOf(Selector.apply(binding.select(), body)), body, shown, arguments);
        }
        JsonNode other = otherThanJson(reply, request, credentials);
        // Bytes take the form of an object, which must not pass for the one that was described.
        return result(other.isObject() ? unexpected.get().holding(other) : objectOf(other), other, shown, arguments);
    }

    /** For an answer that is all in its status and headers. */
    JsonNode withoutBody(ObjectNode shown, ObjectNode arguments) {
        return result(Json.object(), Json.object(), shown, arguments);
    }

    /** Whether a result can be made without the reply's body. */
    boolean canDoWithoutBody() {
        return !requiresData;
    }

    /** Backends give JSON all kinds of types, so where it is expected, the body decides. Only JSON has secrets or fields to find. */
    private boolean isJson(BackendReply reply) {
        if (reply.isEmpty() || (isFile && inPlaceOfText == null)) {
            return false;
        }
        if (inPlaceOfText == null
                && (output == null || Schemas.allows(wrapped, "string"))
                && !MediaTypes.isJson(reply.mediaType())) {
            return output == null
                    && reply.mediaType().isEmpty()
                    && reply.jsonIfAny().isContainer();
        }
        return reply.isJson();
    }

    private JsonNode nothingIn(BackendReply reply) {
        boolean isMeant = mayBeEmpty || reply.status() == 204;
        if (requiresData && !isMeant) {
            throw BackendException.badReply("was empty");
        }
        if (isMeant && Schemas.allows(wrapped, "array")) {
            return Json.array();
        }
        return isMeant && output != null && Misfits.hasTypeOf(wrapped, Json.object())
                ? Json.object()
                : MissingNode.getInstance();
    }

    private JsonNode blocks(BackendReply reply, @Nullable ObjectNode shown, CallSecrets credentials) {
        String uri = "charter://replies/" + UriUtils.encode(operation.id(), UTF_8);
        ArrayNode blocks = Json.array()
                .add(
                        inPlaceOfText == null
                                ? new ReplyContent(reply).asBlock(uri, credentials.inData())
                                : textBlock(inPlaceOfText.stringValue()));
        return shown == null
                ? blocks
                : blocks.add(
                        textBlock(Json.object().set(Marks.HEADERS_FIELD, shown).toString()));
    }

    /** A web page or half of some JSON is no success, whatever its status says. */
    private JsonNode otherThanJson(BackendReply reply, BackendRequest request, CallSecrets credentials) {
        var content = new ReplyContent(reply);
        String text = content.text();
        boolean isDescribed = text != null && Schemas.allows(wrapped, "string");
        if (isDescribed || !(requiresData || content.isPage() || content.opensAsJson())) {
            return inPlaceOfText == null ? content.asValue(credentials.inData()) : inPlaceOfText;
        }
        String how = content.isPage() ? "was an HTML page, not JSON" : "was cut off or is not JSON";
        throw text == null || inPlaceOfText != null || unexpected.get().hasSecrets()
                ? BackendException.badReply(how)
                : Unexpected.badReply(
                        how, StringNode.valueOf(credentials.of(request, reply).blank(text, MAX_EXCERPT)));
    }

    /** Adds to {@code result} what the binding and the headers give. */
    private JsonNode result(ObjectNode result, JsonNode body, @Nullable ObjectNode shown, ObjectNode arguments) {
        binding.copy().forEach((name, source) -> {
            JsonNode replied = source.startsWith("/") ? body.at(source) : body.path(source);
            JsonNode value = replied.isMissingNode() ? arguments.get(source) : replied;
            if (value != null) {
                result.set(name, value);
            }
        });
        binding.constants().forEach((name, value) -> result.set(name, value.deepCopy()));
        if (shown != null) {
            JsonNode schema = output == null ? Json.object() : output;
            String field = AddedFields.nameFor(Marks.HEADERS_FIELD, schema, result);
            if (AddedFields.admits(schema, field)) {
                result.set(field, shown);
            }
        }
        return result;
    }

    private ObjectNode objectOf(JsonNode body) {
        if (body.isMissingNode()) {
            return Json.object();
        }
        if (binding.wrap() != null) {
            return Json.object().set(binding.wrap(), body);
        }
        if (body instanceof ObjectNode object) {
            return object;
        }
        return output == null
                ? Json.object().set("result", body)
                : unexpected.get().holding(body);
    }

    /** A link may also carry a secret that neither the request nor the body has, under its name. */
    private void blank(ObjectNode shown, SecretMask mask) {
        for (Map.Entry<String, JsonNode> header : shown.properties()) {
            String given = header.getValue().stringValue();
            // A short secret must not spoil a count that happens to hold its digits.
            String text =
                    StringUtils.isNumeric(given) && given.length() < MIN_SECRET_NUMBER ? given : mask.blank(given);
            if (!secrets.isEmpty()) {
                text = PARAMETER
                        .matcher(text)
                        .replaceAll(parameter ->
                                secrets.names().includes(parameter.group(1)) ? "$1=" + SecretMask.BLANK : "$0");
            }
            header.setValue(StringNode.valueOf(text));
        }
    }
}
