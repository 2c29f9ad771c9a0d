package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.load.Styles;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Operation.Encoding;
import dev.chartermcp.spi.contract.Operation.Style;
import tools.jackson.databind.JsonNode;

/** How the same values are written into a request. Defaults are filled in, so writing one out is no change. */
public final class ChangedEncoding implements ChangeRule<OperationContract> {
    @Override
    public void judge(Pair<OperationContract> operations, Verdicts all) {
        Verdicts verdicts = all.in(Flow.INPUT);
        operations
                .kept(operation -> Pair.byName(operation.parameters(), Parameter::qualifiedName))
                .forEach((name, parameter) -> {
                    judgeWriting(parameter.map(ChangedEncoding::writing), verdicts.at(name));
                    judgeSupplied(parameter, verdicts.at(name));
                });
        Body before = operations.before().body();
        Body after = operations.after().body();
        if (before != null && after != null) {
            Pair<Body> bodies = new Pair<>(before, after);
            judgeWriting(bodies.map(Body::mediaType), verdicts.at("body"));
            bodies.kept(body -> body.schema().properties())
                    .keySet()
                    .forEach(field -> judgeWriting(
                            bodies.map(body -> writing(body, field)),
                            verdicts.at("body").at(field)));
        }
    }

    private static void judgeWriting(Pair<String> writing, Verdicts verdicts) {
        if (writing.differs()) {
            verdicts.breaking("It was sent as %s, and is now sent as %s.".formatted(writing.before(), writing.after()));
        }
    }

    private static void judgeSupplied(Pair<Parameter> parameter, Verdicts verdicts) {
        Pair<String> supplied =
                parameter.map(each -> each.supplied().map(JsonNode::toString).orElse("nothing"));
        if (supplied.differs()) {
            // A call could not leave out a required parameter that had no value of its own.
            boolean wasAlwaysGiven = parameter.before().required()
                    && parameter.before().supplied().isEmpty();
            verdicts.record(
                    !wasAlwaysGiven,
                    "A call without it sent %s, and now sends %s.".formatted(supplied.before(), supplied.after()));
        }
    }

    private static String writing(Parameter parameter) {
        return requireNonNullElse(
                parameter.mediaType(),
                styled(parameter.style(), parameter.explode(), parameter.allowReserved(), parameter.schema()));
    }

    private static String writing(Body body, String field) {
        Encoding encoding = body.encoding().get(field);
        Schema schema = requireNonNull(body.schema().properties().get(field));
        if (encoding != null && encoding.style() != null) {
            return styled(encoding.style(), encoding.explode(), encoding.allowReserved(), schema);
        }
        return encoding == null || encoding.contentType() == null ? "a plain field" : encoding.contentType();
    }

    /** A single value is written alike in most styles, exploded or not. */
    private static String styled(Style style, boolean explode, boolean allowReserved, Schema schema) {
        boolean isSingle = !schema.types().isEmpty()
                && !schema.types().contains("array")
                && !schema.types().contains("object");
        String how = isSingle && style != Style.LABEL && style != Style.MATRIX
                ? "plain text"
                : Styles.nameOf(style) + (explode && !isSingle ? ", exploded" : "");
        return how + (allowReserved ? " with reserved characters unescaped" : "");
    }
}
