package dev.chartermcp.embedded.llm;

import dev.chartermcp.embedded.ApiException;

/**
 * A model gave no usable answer. The message says what to do about it and never holds a key. The status is never a 5xx,
 * since the backend itself is well.
 */
public final class LlmException extends ApiException {
    public static final String CUT_OFF = "LLM_CUT_OFF";

    LlmException(int status, String code, String message) {
        super(status, code, message);
    }

    public static LlmException notConfigured() {
        return new LlmException(
                400,
                "LLM_NOT_CONFIGURED",
                "This needs a language model, and none is configured. Restart Charter with LLM_BASE_URL set to an"
                        + " OpenAI-compatible endpoint (such as http://localhost:11434/v1), LLM_MODEL and, if the"
                        + " endpoint needs one, LLM_API_KEY.");
    }

    /** The model could not finish, for the cause that {@link Completion#cutOff} gave. */
    public static LlmException cutOff(String cause) {
        return new LlmException(424, CUT_OFF, cause);
    }

    /** The model answered, but not as it was asked to. */
    public static LlmException badAnswer(String message) {
        return new LlmException(424, "LLM_BAD_ANSWER", message);
    }
}
