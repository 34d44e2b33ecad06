import { Box, Text } from 'ink';
import type { Frame } from '../frame.ts';
import { Bordered } from './Bordered.tsx';
import { Lines } from './Lines.tsx';

export function App({ frame }: { readonly frame: Frame | undefined }) {
  if (!frame) return <Text>The window is too small.</Text>;
  const { columns, rows, top, panes, dialog, bottom } = frame;
  const [first, second] = panes;
  return (
    <Box flexDirection="column" width={columns} height={rows}>
      <Lines lines={top} />
      <Box flexGrow={1}>
        {first && <Bordered pane={first} />}
        {second && <Bordered pane={second} />}
        {dialog && (
          <Box position="absolute" marginLeft={dialog.left} marginTop={dialog.above}>
            <Bordered pane={dialog} />
          </Box>
        )}
      </Box>
      <Lines lines={bottom} />
    </Box>
  );
}
