// Ink and React are a script of their own, which only the UI loads. The build sends every import of them here.
export { Box, render, Text } from 'ink';
export { Fragment, jsx, jsxs } from 'react/jsx-runtime';
export { startYoga } from './yoga.ts';
