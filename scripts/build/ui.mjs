export async function buildUi() {
  return [];
}
