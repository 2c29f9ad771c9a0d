package dev.chartermcp.embedded.llm;

import dev.langchain4j.exception.HttpException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Which parameters a model takes. Its name does not tell, least of all behind a gateway, so its refusals do.
 *
 * @param completionTokens whether the limit is called {@code max_completion_tokens}, which many servers ignore
 */
record ModelDialect(boolean completionTokens, boolean temperature) {
    static final ModelDialect USUAL = new ModelDialect(false, true);

    /** Not one that is merely out of range, which is the user's to correct. */
    private static final Pattern UNSUPPORTED =
            Pattern.compile("(?i)unsupported|not support|deprecated|only 1 is allowed");

    /** What two calls have learnt, together. */
    ModelDialect and(ModelDialect other) {
        return new ModelDialect(completionTokens || other.completionTokens, temperature && other.temperature);
    }

    /** The dialect that {@code failure} asks for, or this one if it is about anything else. */
    ModelDialect after(Throwable failure) {
        HttpException refusal = ExceptionUtils.throwableOfType(failure, HttpException.class);
        if (refusal == null || refusal.statusCode() != 400) {
            return this;
        }
        String said = String.valueOf(refusal.getMessage());
        boolean unsupported = UNSUPPORTED.matcher(said).find();
        return new ModelDialect(
                completionTokens || (unsupported && said.contains("max_tokens")),
                temperature && !(unsupported && said.contains("temperature")));
    }
}
