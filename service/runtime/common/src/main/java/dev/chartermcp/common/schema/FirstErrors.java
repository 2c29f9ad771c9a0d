package dev.chartermcp.common.schema;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Validates until enough errors are known. The validator would keep them all, at a kilobyte for each bad byte or two. */
final class FirstErrors extends ExecutionContext {
    /** Explaining a problem costs far more than finding it. */
    static final int MOST = 200;

    private final List<Error> ofTheWhole = getErrors();

    private static final class Enough extends RuntimeException {
        Enough() {
            super(null, null, false, false);
        }
    }

    private FirstErrors(ExecutionConfig config) {
        super(config);
    }

    static List<Error> in(JsonNode value, Schema schema, ExecutionConfig config) {
        var context = new FirstErrors(config);
        try {
            schema.validate(context, value);
        } catch (Enough stopped) {
            // The errors so far are the answer.
        }
        return cut(context.ofTheWhole);
    }

    @Override
    public void addError(Error error) {
        super.addError(error);
        bound(getErrors());
    }

    /** Alternatives such as {@code anyOf} try each branch on a list of its own, and then come back to their parent's. */
    @Override
    public void setErrors(List<Error> errors) {
        super.setErrors(errors);
        bound(errors);
    }

    @SuppressWarnings("ReferenceEquality") // A branch's errors may yet be forgiven; only the whole's are final.
    private void bound(List<Error> errors) {
        if (cut(errors).size() == MOST && errors == ofTheWhole) {
            throw new Enough();
        }
    }

    private static List<Error> cut(List<Error> errors) {
        if (errors.size() > MOST) {
            errors.subList(MOST, errors.size()).clear();
        }
        return errors;
    }
}
