package dev.cloche.internal.binding;

import java.util.List;

/**
 * Where a suspended call's host calls had got to.
 *
 * @param nextNumber that of the guest's next one
 * @param replies for the answers that have come
 * @param pending those that are still unanswered
 */
public record Resumption(int nextNumber, List<String> replies, List<PendingCall> pending) {}
