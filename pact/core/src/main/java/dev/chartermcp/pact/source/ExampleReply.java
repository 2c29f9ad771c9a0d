package dev.chartermcp.pact.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.codegen.schema.Candidates;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.ExpectedReply;
import dev.chartermcp.pact.model.Pin;
import dev.chartermcp.pact.model.Pin.Kind;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Pointer;
import dev.chartermcp.spi.contract.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.StringNode;

/** The reply that an example expects: its status, and of its body only what the tool requires, selects or copies. */
public record ExampleReply(ToolExample example, OperationContract operation, ErrorShape errors) {
    private static final Pin AN_OBJECT = Pin.leaf(Kind.OBJECT, Json.object());

    /** For an example that expects no error. */
    public ExpectedReply success() {
        OperationContract.Reply reply = operation
                .result()
                .or(() -> operation.successes().stream().findFirst())
                .or(() -> operation.replies().stream()
                        .filter(OperationContract.Reply::isRedirect)
                        .findFirst())
                .orElseThrow();
        String mediaType = requireNonNullElse(reply.mediaType(), MediaTypes.JSON);
        if (!reply.isSuccess()
                || operation.method().equals("HEAD")
                || Set.of(204, 205).contains(reply.status())
                || (reply.schema() == null && !operation.leavesReplyOpen())) {
            return ExpectedReply.ofStatus(reply.status());
        }
        if (!operation.answersJson()) {
            return ExpectedReply.ofContent(reply.status(), mediaType, "example");
        }
        Pin pin = pin(reply);
        boolean isTyped = reply.schema() != null && example.tool().output() != null;
        if (pin.isContainer() && (isTyped || !pin.fields().isEmpty() || pin.each() != null)) {
            return ExpectedReply.ofJson(reply.status(), mediaType, withoutFailures(pin));
        }
        return reply.schema() == null
                ? ExpectedReply.ofStatus(reply.status())
                : new ExpectedReply(
                        ExpectedReply.ofStatus(reply.status()).response(),
                        null,
                        pin.example(Pin.Reader.SERVER).toString());
    }

    /** A refusal that has only what the server needs to understand it, and {@code ownCode} if that is given. */
    public ExpectedReply failure(int status, @Nullable String ownCode) {
        Pin body = AN_OBJECT;
        if (status / 100 == 2) {
            ErrorShape.Failure sign = errors.failures().get(0);
            body = with(body, stepsOf(sign.pointer()), none -> Pin.leaf(Kind.EXACT, sign.value()), true);
        }
        boolean needsWords = status == 404
                ? errors.notFound() == ErrorShape.NotFound.OWN
                : status >= 500 && errors.hideCrashes() && ownCode != null;
        if (needsWords && !errors.message().isEmpty()) {
            Pin words = Pin.leaf(Kind.SCALAR, StringNode.valueOf("It was refused."));
            body = with(body, stepsOf(errors.message().get(0)), none -> words, true);
        }
        if (ownCode != null && !errors.code().isEmpty()) {
            Pin code = Pin.leaf(Kind.EXACT, StringNode.valueOf(ownCode));
            body = with(body, stepsOf(errors.code().get(0)), none -> code, true);
        }
        if (body.fields().isEmpty()) {
            String content = needsWords ? "{\"message\": \"It was refused.\"}" : null;
            return new ExpectedReply(ExpectedReply.ofStatus(status).response(), null, content);
        }
        return ExpectedReply.ofJson(status, MediaTypes.JSON, body);
    }

    private Pin pin(OperationContract.Reply reply) {
        Binding binding = requireNonNull(example.tool().binding());
        Optional<Schema> output = example.tool().enforcedOutput();
        Set<List<String>> read = new LinkedHashSet<>();
        Set<List<String>> needed = new HashSet<>();
        addPaths(binding.select(), List.of(), read);
        Candidates described = Candidates.of(Stream.ofNullable(reply.schema()));
        binding.copy().forEach((target, source) -> {
            // The argument of that name stands in for a field that the reply lacks.
            if (!example.arguments().has(source) || described.all().stream().anyMatch(one -> one.requires(source))) {
                List<String> path = source.startsWith("/") ? fieldsOn(Pointer.of(source), described) : List.of(source);
                read.add(path);
                output.filter(schema -> schema.requires(target)).ifPresent(schema -> needed.add(path));
            }
        });
        Set<String> supplied = new HashSet<>();
        if (binding.wrap() == null) {
            supplied.addAll(binding.copy().keySet());
            supplied.addAll(binding.constants().keySet());
        }
        Optional<Schema> wanted = output.map(
                schema -> binding.wrap() == null ? schema : schema.properties().get(binding.wrap()));
        var value = new ReplyPins.Value(List.of(), described, Candidates.of(wanted.stream()));
        Pin pin = new ReplyPins(example, read, needed, supplied).of(value, /* required= */ false);
        boolean isNeeded = pin.fields().values().stream().anyMatch(Pin::required);
        return new Pin(
                pin.kind(),
                pin.sample(),
                isNeeded,
                isNeeded ? Pin.Nulls.REFUSED : Pin.Nulls.TOLERATED,
                pin.fields(),
                pin.each());
    }

    /** A field by which a 2xx can say that it failed must not say so. A record that is read may have one of its own. */
    private Pin withoutFailures(Pin reply) {
        Pin sound = reply;
        for (ErrorShape.Failure failure : errors.failures()) {
            JsonNode bad = failure.value();
            JsonNode good = bad.isBoolean() ? BooleanNode.valueOf(!bad.booleanValue()) : StringNode.valueOf("ok");
            UnaryOperator<Pin> change = pin -> {
                if (bad.isBoolean()
                        && pin.sample().isBoolean()
                        && !example.tool().readOnly()) {
                    return Pin.leaf(Kind.EXACT, good);
                }
                JsonNode other = bad.isNumber() ? Json.object().numberNode(bad.asInt(0) == 0 ? 1 : 0) : good;
                return pin.sample().equals(bad)
                        ? new Pin(pin.kind(), other, pin.required(), pin.nulls(), pin.fields(), pin.each())
                        : pin;
            };
            sound = with(sound, stepsOf(failure.pointer()), change, false);
        }
        return sound;
    }

    /** With a {@code change} at {@code path}. If nothing is pinned there, it {@code adds} the way to it or does nothing. */
    private static Pin with(Pin pin, List<String> path, UnaryOperator<Pin> change, boolean adds) {
        if (path.isEmpty()) {
            return change.apply(pin);
        }
        String step = path.get(0);
        List<String> rest = path.subList(1, path.size());
        if (adds && StringUtils.isNumeric(step)) {
            Pin item = with(requireNonNullElse(pin.each(), AN_OBJECT), rest, change, true);
            return new Pin(Kind.LIST, Json.array(), true, Pin.Nulls.REFUSED, Map.of(), item);
        }
        if (!adds && !pin.fields().containsKey(step)) {
            return pin;
        }
        Map<String, Pin> fields = new LinkedHashMap<>(pin.fields());
        fields.put(step, with(fields.getOrDefault(step, AN_OBJECT), rest, change, adds));
        return new Pin(pin.kind(), pin.sample(), pin.required(), pin.nulls(), fields, null);
    }

    private static void addPaths(Selection selection, List<String> start, Set<List<String>> paths) {
        selection.fields().forEach((name, within) -> {
            List<String> path = Stream.concat(start.stream(), Stream.of(name)).toList();
            paths.add(path);
            addPaths(within, path, paths);
        });
    }

    /** The pointer's steps, less those into lists. */
    private static List<String> fieldsOn(Pointer pointer, Candidates root) {
        List<String> fields = new ArrayList<>();
        Candidates value = root;
        for (String step : stepsOf(pointer)) {
            boolean isIndex = StringUtils.isNumeric(step) && !value.items().isEmpty();
            value = Candidates.of((isIndex ? value.items() : value.field(step)).stream());
            if (!isIndex) {
                fields.add(step);
            }
        }
        return fields;
    }

    private static List<String> stepsOf(Pointer pointer) {
        List<String> steps = new ArrayList<>();
        for (JsonPointer rest = pointer.path(); !rest.matches(); rest = rest.tail()) {
            steps.add(rest.getMatchingProperty());
        }
        return steps;
    }
}
