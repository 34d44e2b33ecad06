import { Box, Text } from 'ink';
import type { Line } from '../text/line.ts';
import { painted } from '../text/paint.ts';

/** Lines that fit already. Each is one `Text`: Ink's cost grows with its nodes, and it measures only those that change. */
export function Lines({ lines }: { readonly lines: readonly Line[] }) {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, row) => (
        <Text key={row}>{painted(line)}</Text>
      ))}
    </Box>
  );
}
